// 27_compact: the frame. It is complete; the task is in compact.comp.

#include "common/launch.hpp"
#include "common/subgroups.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Keeps the odd numbers, in order.",
                           {{"FILE", "A file of whole numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::wholes_or_random(options, 12, 9999);
        const vkw::Context gpu{options, {}, {.fills_subgroups = true}};
        vkw::require_subgroups(gpu, VK_SUBGROUP_FEATURE_ARITHMETIC_BIT);
        const vkw::Launch launch{.shader = "compact.spv", .fills_subgroups = true};
        const auto all =
            vkw::run_launches(gpu, {launch}, numbers, std::vector<uint32_t>(1 + numbers.size()));
        vkw::print_wholes("out:",
                          std::span{all}.subspan(1, std::min<std::size_t>(all[0], numbers.size())));
    });
}
