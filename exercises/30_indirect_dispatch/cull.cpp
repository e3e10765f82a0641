// 30_cull: the frame. It is complete; the task is in cull.comp.

#include "common/barriers.hpp"
#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prints 1 for each sphere that is in view, and 0 for the others.",
                           {{"FILE", "x, y, z and a radius for each"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto given =
            vkw::records_from_file(options, 0, 4, {0, 0, -9, 1, 0, 0, 9, 1, 13, 0, -9, 1});
        const std::size_t count = given.size() / 4;
        const vkw::Context gpu{options};
        const auto spheres = vkw::upload(gpu, given);
        const auto list = vkw::upload(gpu, std::vector<uint32_t>(1 + count));
        const auto marks = vkw::upload(gpu, std::vector<uint32_t>(count));
        const auto order =
            vkw::upload(gpu, std::vector<uint32_t>{0, 1, 1},
                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
        vkw::Launch launch{
            .shader = "cull.spv",
            .buffers{vkw::whole(spheres), vkw::whole(list), vkw::whole(order), vkw::whole(marks)},
            .constants{0},
            .groups{vkw::group_count(gpu, count, 64), 1, 1}};
        const vkw::Recorder cull = vkw::prepare(gpu, launch);
        launch.constants = {1};
        const vkw::Recorder bind_visit = vkw::prepare_binding(gpu, launch);
        const auto passes = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            cull(commands);
            vkw::record_barrier(
                commands, vkw::shader_write,
                {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT});
            bind_visit(commands);
            vkCmdDispatchIndirect(commands, order.handle, 0);
        });
        vkw::submit_and_wait(gpu, passes);
        vkw::print_wholes("out:", vkw::download<uint32_t>(gpu, marks));
    });
}
