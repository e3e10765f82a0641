// 24_tile: the frame. It is complete; the task is in tile.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Transposes a matrix.",
        {{"FILE", "A file of numbers (default: random ones)"}, {"WIDTH", "How many are in a row"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Matrix matrix = vkw::matrix_or_random(options, 3);
        const vkw::Context gpu{options};
        const vkw::Launch launch{
            .shader = "tile.spv",
            .push{matrix.width, matrix.height},
            .groups{vkw::divide_up(matrix.width, 32), vkw::divide_up(matrix.height, 32), 1}};
        vkw::print_numbers("out:", vkw::run_launches(gpu, {launch}, matrix.values,
                                                     std::vector<float>(matrix.values.size())));
    });
}
