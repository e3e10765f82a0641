// 25_largest: the frame. It is complete; the task is in largest.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Finds the largest number.",
                           {{"FILE", "A file of whole numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::wholes_or_random(options, 1000, 999'999);
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 128);
        const vkw::Launch launch{.shader = "largest.spv", .groups{groups, 1, 1}};
        vkw::print_wholes("out:",
                          vkw::run_launches(gpu, {launch}, numbers, std::vector<uint32_t>{0}));
    });
}
