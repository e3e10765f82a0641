// 14_early_return: the frame. It is complete; the task is in early_return.comp.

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
    const vkw::Usage usage{"Takes each run's first number from all 64 of the run.",
                           {{"FILE", "A file of numbers (default: 1 to 70)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, counting());
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const vkw::Kernel kernel{.shader = "early_return.spv", .groups{groups, 1, 1}};
        vkw::print_numbers(
            "out:", vkw::run_kernel(gpu, kernel, numbers, std::vector<float>(numbers.size())));
    });
}
