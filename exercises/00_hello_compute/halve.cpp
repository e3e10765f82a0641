// 00_halve: the frame. It is complete; the line to change is in halve.comp.

#include "common/commands.hpp"
#include "common/numbers.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Halves numbers on the GPU.",
                           {{"NUMBER...", "The numbers to halve (default: 1 to 8)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_arguments(options, {1, 2, 3, 4, 5, 6, 7, 8});
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "halve.spv");
        const auto groups = vkw::group_count(gpu, numbers.size(), 64);
        const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
            vkw::record_dispatch(recording, pipeline, set, groups);
            vkw::record_host_barrier(recording);
        });
        vkw::submit_and_wait(gpu, commands);
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
