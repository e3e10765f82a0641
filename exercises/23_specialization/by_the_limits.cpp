// 23_by_the_limits (fix). This picks the largest square workgroup that the device allows, with a
// power of two for its side. It works on lavapipe and on desktop cards. On many phones it does not.
//
//   Try it:   ./workbook run 23_by_the_limits
//   Check it: ./workbook check 23_by_the_limits

#include "common/launch.hpp"

namespace {

uint32_t choose_side(const VkPhysicalDeviceLimits& limits) {
    uint32_t side = 32;
    while (side > limits.maxComputeWorkGroupSize[0] || side > limits.maxComputeWorkGroupSize[1]) {
        side /= 2;
    }
    return side;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Doubles a grid of numbers.",
        {{"FILE", "A file of numbers (default: random ones)"}, {"WIDTH", "How many are in a row"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Matrix grid = vkw::matrix_or_random(options, 3);
        const vkw::Context gpu{options};
        const uint32_t side = choose_side(gpu.properties.limits);
        const vkw::Launch launch{
            .shader = "by_the_limits.spv",
            .constants{side, side},
            .push{grid.width, grid.height},
            .groups{vkw::divide_up(grid.width, side), vkw::divide_up(grid.height, side), 1}};
        vkw::print_numbers("out:", vkw::run_launches(gpu, {launch}, grid.values, grid.values));
    });
}
