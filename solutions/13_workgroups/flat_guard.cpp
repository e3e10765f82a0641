// 13_flat_guard: the frame. It is complete; the task is in flat_guard.comp.

#include "common/commands.hpp"
#include "common/kernel.hpp"
#include "common/numbers.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds up each cell's four neighbours.",
                           {{"FILE", "The grid's numbers, row by row (default: thirty ones)"},
                            {"WIDTH", "Numbers in a row (default: 10)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const uint32_t width = options.count(1, 10);
        const auto numbers = vkw::records_from_file(options, 0, width, std::vector<float>(30, 1));
        const auto height = static_cast<uint32_t>(numbers.size() / width);
        const vkw::Context gpu{options};
        const vkw::Kernel kernel{
            .shader = "flat_guard.spv",
            .groups = {vkw::group_count(gpu, numbers.size(), 64), 1, 1},
            .push{width, height},
        };
        vkw::print_numbers("out:", vkw::run_kernel(gpu, kernel, numbers, numbers));
    });
}
