// 24_strided: the frame. It is complete; the task is in strided.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles numbers.",
                           {{"FILE", "A file of numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::floats_or_random(options, 8);
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 512);
        const vkw::Launch launch{.shader = "strided.spv", .groups{groups, 1, 1}};
        vkw::print_numbers(
            "out:", vkw::run_launches(gpu, {launch}, numbers, std::vector<float>(numbers.size())));
    });
}
