// Chapter 00: the destination. Each line of main is a chapter to come.

#include "common/commands.hpp"
#include "common/numbers.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Squares numbers on the GPU.",
                           {{"NUMBER...", "The numbers to square (default: 1 to 8)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        // [program]
        const auto numbers = vkw::numbers_from_arguments(options, {1, 2, 3, 4, 5, 6, 7, 8});
        vkw::print_numbers("in: ", numbers);

        const vkw::Context gpu{options};                                                // 01, 02
        const auto buffer = vkw::create_buffer(gpu, numbers);                           // 03
        const auto layout = vkw::create_set_layout(gpu, 1);                             // 04
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)}); // 04
        const auto pipeline = vkw::create_pipeline(gpu, layout, "square.spv");          // 05
        const auto groups = vkw::group_count(gpu, numbers.size(), 64);                  // 06
        const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
            vkw::record_dispatch(recording, pipeline, set, groups);
            vkw::record_host_barrier(recording);
        });
        vkw::submit_and_wait(gpu, commands); // 06, 07

        vkw::print_numbers("out:", vkw::read<float>(buffer));
        // [program]
    });
}
