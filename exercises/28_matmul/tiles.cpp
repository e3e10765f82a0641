// 28_tiles: the frame. It is complete; the task is in tiles.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies two matrices.", vkw::arguments_for_factors()};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto matrices = vkw::factors(options, 3);
        const vkw::Matrix& a = matrices[0];
        const vkw::Matrix& b = matrices[1];
        const vkw::Context gpu{options};
        const auto right = vkw::upload(gpu, b.values);
        const vkw::Launch launch{
            .shader = "tiles.spv",
            .buffers{vkw::whole(right)},
            .push{a.height, b.width, a.width},
            .groups{vkw::divide_up(b.width, 8), vkw::divide_up(a.height, 8), 1}};
        const std::vector<float> zeros(std::size_t{a.height} * b.width);
        vkw::print_numbers("out:", vkw::run_launches(gpu, {launch}, a.values, zeros));
    });
}
