// tree N: sums each 128 of N × 2^20 numbers in shared memory, with an invocation for each number.

#include "common/kernel.hpp"

#include <algorithm>

int main(int argc, char** argv) {
    const vkw::Usage usage{"A tree reduction.", {{"N", "Its invocations, in units of 2^20"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const uint32_t rows = options.count(0, 1);
        const std::size_t groups = std::size_t{8192} * rows;
        const vkw::Context gpu{options};
        const vkw::Kernel kernel{.shader = "tree.spv", .groups{8192, rows, 1}};
        const auto sums = vkw::run_kernel(gpu, kernel, std::vector<float>(128 * groups, 1),
                                          std::vector<float>(groups));
        if (sums != std::vector<float>(groups, 128)) {
            throw std::runtime_error{"the results are wrong"};
        }
    });
}
