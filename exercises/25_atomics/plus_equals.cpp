// 25_plus_equals: the frame. It is complete; the task is in plus_equals.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Counts numbers from 0 to 15.",
                           {{"FILE", "A file of whole numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::wholes_or_random(options, 1000, 15);
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 128);
        const vkw::Launch launch{.shader = "plus_equals.spv", .groups{groups, 1, 1}};
        vkw::print_wholes("out:",
                          vkw::run_launches(gpu, {launch}, numbers, std::vector<uint32_t>(16)));
    });
}
