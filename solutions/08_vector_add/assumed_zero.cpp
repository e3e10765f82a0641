// 08_assumed_zero (fix). Each result is the sum of a number and the two after it, going round at
// the end. It is right in a program that has just started, and would go wrong in one that has been
// running for a while. Mend this file or its shader.
//
//   Try it:   ./workbook run 08_assumed_zero
//   Check it: ./workbook check 08_assumed_zero

#include "common/commands.hpp"
#include "common/numbers.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds each number to the next two.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto input = vkw::create_buffer(gpu, numbers);
        // SOLUTION
        const auto sums = vkw::create_buffer(gpu, std::vector<float>(numbers.size(), 0.0F));
        // STARTER
        // const auto sums = vkw::create_buffer(gpu, input.size);
        // END
        const auto layout = vkw::create_set_layout(gpu, 2);
        const auto set =
            vkw::create_descriptor_set(gpu, layout, {vkw::whole(input), vkw::whole(sums)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "assumed_zero.spv");
        const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
            vkw::record_dispatch(recording, pipeline, set,
                                 vkw::group_count(gpu, numbers.size(), 64));
            vkw::record_host_barrier(recording);
        });
        vkw::submit_and_wait(gpu, commands);
        vkw::print_numbers("out:", vkw::read<float>(sums));
    });
}
