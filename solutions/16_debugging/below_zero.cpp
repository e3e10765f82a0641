// 16_below_zero: the frame. It is complete; the task is in below_zero.comp.

#include "common/commands.hpp"
#include "common/kernel.hpp"
#include "common/numbers.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds to each number its distance from the middle of the list.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const vkw::Kernel kernel{.shader = "below_zero.spv", .groups{groups, 1, 1}};
        vkw::print_numbers("out:", vkw::run_kernel(gpu, kernel, numbers, numbers));
    });
}
