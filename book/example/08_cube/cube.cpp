// 08_cube: the frame. It is complete; the task is in cube.comp.

#include "common/commands.hpp"
#include "common/numbers.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Cubes numbers.", {{"FILE", "A file of numbers (default: 1 2 3)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3});
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "cube.spv");
        const auto groups = vkw::group_count(gpu, numbers.size(), 64);
        const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
            vkw::record_dispatch(recording, pipeline, set, groups);
            vkw::record_host_barrier(recording);
        });
        vkw::submit_and_wait(gpu, commands);
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
