// 27_flag_first: the frame. It is complete; the task is in flag_first.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds numbers up in one dispatch.",
                           {{"FILE", "A file of whole numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::wholes_or_random(options, 1000, 9);
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const vkw::Launch launch{.shader = "flag_first.spv", .groups{groups, 1, 1}};
        const auto all =
            vkw::run_launches(gpu, {launch}, numbers, std::vector<uint32_t>(2 + groups));
        vkw::print_wholes("out:", std::span{all}.first(1));
    });
}
