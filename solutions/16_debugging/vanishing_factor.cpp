// 16_vanishing_factor (fix). Each cell of a grid should be multiplied by FACTOR, and every result
// is 0, or next to it. Validation has nothing to say. Print what the shader receives, in
// vanishing_factor.comp, and follow it back to here.
//
//   Try it:   VKW_PRINTF=1 ./workbook run 16_vanishing_factor
//   Check it: ./workbook check 16_vanishing_factor

#include "common/grid.hpp"
#include "common/kernel.hpp"
#include "common/numbers.hpp"

#include <bit>

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies each cell by a whole number.",
                           {{"FILE", "The grid's numbers, row by row (default: 1 to 6)"},
                            {"WIDTH", "Numbers in a row (default: 3)"},
                            {"FACTOR", "(default: 10)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const uint32_t width = options.count(1, 3);
        const auto numbers = vkw::records_from_file(options, 0, width, {1, 2, 3, 4, 5, 6});
        const auto height = static_cast<uint32_t>(numbers.size() / width);
        const uint32_t factor = options.count(2, 10);
        const vkw::Context gpu{options};
        const vkw::Kernel kernel{
            .shader = "vanishing_factor.spv",
            .groups = vkw::groups_to_cover(gpu, {width, height, 1}, {8, 8, 1}),
            // SOLUTION
            .push{width, height, std::bit_cast<uint32_t>(static_cast<float>(factor))},
            // STARTER
            // .push{width, height, factor},
            // END
        };
        vkw::print_numbers("out:", vkw::run_kernel(gpu, kernel, numbers, numbers));
    });
}
