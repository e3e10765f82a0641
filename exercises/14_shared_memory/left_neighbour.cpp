// 14_left_neighbour: the frame. It is complete; the task is in left_neighbour.comp.

#include "common/commands.hpp"
#include "common/kernel.hpp"
#include "common/numbers.hpp"

#include <numeric>

namespace {

std::vector<float> counting() {
    std::vector<float> numbers(70);
    std::iota(numbers.begin(), numbers.end(), 1.0F);
    return numbers;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Averages each number with its left neighbour.",
                           {{"FILE", "A file of numbers (default: 1 to 70)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, counting());
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const vkw::Kernel kernel{.shader = "left_neighbour.spv", .groups{groups, 1, 1}};
        vkw::print_numbers(
            "out:", vkw::run_kernel(gpu, kernel, numbers, std::vector<float>(numbers.size())));
    });
}
