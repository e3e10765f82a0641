// 30_group_count: the frame. It is complete; the task is in group_count.comp.

#include "common/barriers.hpp"
#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles the numbers that are above 0.",
                           {{"FILE", "A file of numbers"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto given = vkw::numbers_from_file(options, 0, {1, -2, 3, -4, 5});
        const vkw::Context gpu{options};
        const auto numbers = vkw::upload(gpu, given);
        const auto list = vkw::upload(gpu, std::vector<uint32_t>(1 + given.size()));
        const auto order =
            vkw::upload(gpu, std::vector<uint32_t>(3),
                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
        const auto binding = [&](uint32_t pass) {
            return vkw::prepare_binding(
                gpu, {.shader = "group_count.spv",
                      .buffers{vkw::whole(numbers), vkw::whole(list), vkw::whole(order)},
                      .constants{pass}});
        };
        const std::array bind{binding(0), binding(1), binding(2)};
        const uint32_t groups = vkw::group_count(gpu, given.size(), 64);
        const auto passes = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            bind[0](commands);
            vkCmdDispatch(commands, groups, 1, 1);
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_read | vkw::shader_write);
            bind[1](commands);
            vkCmdDispatch(commands, 1, 1, 1);
            vkw::record_barrier(
                commands, vkw::shader_write,
                {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT});
            bind[2](commands);
            vkCmdDispatchIndirect(commands, order.handle, 0);
        });
        vkw::submit_and_wait(gpu, passes);
        vkw::print_numbers("out:", vkw::download<float>(gpu, numbers));
    });
}
