// 13_cover (fill). The shader adds its row's number to every cell of a grid. Return the smallest
// dispatch that covers the grid. Look in cover.comp for the size of a workgroup.
//
//   Try it:   ./workbook run 13_cover
//   Check it: ./workbook check 13_cover

#include "common/kernel.hpp"
#include "common/numbers.hpp"

namespace {

VkExtent3D groups_for(uint32_t width, uint32_t height) {
    // SOLUTION
    return {(width + 15) / 16, (height + 3) / 4, 1};
    // STARTER
    // return {1, 1, 1}; // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds its row's number to each cell.",
                           {{"FILE", "The grid's numbers, row by row (default: 100 ones)"},
                            {"WIDTH", "Numbers in a row (default: 20)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const uint32_t width = options.count(1, 20);
        const auto numbers = vkw::records_from_file(options, 0, width, std::vector<float>(100, 1));
        const auto height = static_cast<uint32_t>(numbers.size() / width);
        const vkw::Context gpu{options};
        const vkw::Kernel kernel{
            .shader = "cover.spv",
            .groups = groups_for(width, height),
            .push{width, height},
        };
        vkw::print_numbers("out:", vkw::run_kernel(gpu, kernel, numbers, numbers));
    });
}
