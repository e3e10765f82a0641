// 27_group_scan: the frame. It is complete; the task is in group_scan.comp.

#include "common/launch.hpp"
#include "common/subgroups.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Scans each run of 128.",
                           {{"FILE", "A file of whole numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::wholes_or_random(options, 12, 9);
        const vkw::Context gpu{options, {}, {.fills_subgroups = true}};
        vkw::require_subgroups(gpu, VK_SUBGROUP_FEATURE_ARITHMETIC_BIT);
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 128);
        const vkw::Launch launch{
            .shader = "group_scan.spv", .groups{groups, 1, 1}, .fills_subgroups = true};
        vkw::print_wholes("out:", vkw::run_launches(gpu, {launch}, numbers,
                                                    std::vector<uint32_t>(numbers.size())));
    });
}
