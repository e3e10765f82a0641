// 26_thirty_two: the frame. It is complete; the task is in thirty_two.comp.

#include "common/launch.hpp"
#include "common/subgroups.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Makes one number of each run of 128.",
                           {{"FILE", "A file of numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::floats_or_random(options, 300);
        const vkw::Context gpu{options};
        vkw::require_subgroups(gpu,
                               VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT);
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 128);
        const vkw::Launch launch{.shader = "thirty_two.spv", .groups{groups, 1, 1}};
        vkw::print_numbers("out:",
                           vkw::run_launches(gpu, {launch}, numbers, std::vector<float>(groups)));
    });
}
