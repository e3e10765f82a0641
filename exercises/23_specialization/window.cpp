// 23_window: the frame. It is complete; the task is in window.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Makes moving sums.",
                           {{"FILE", "A file of numbers (default: random ones)"},
                            {"RADIUS", "Up to 1000"},
                            {"GROUP", "The size of a workgroup"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::floats_or_random(options, 8);
        const uint32_t radius = options.whole(1, 2, 0, 1000);
        const uint32_t group_size = options.whole(2, 4, 1, 128);
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), group_size);
        const vkw::Launch launch{
            .shader = "window.spv", .constants{group_size, radius}, .groups{groups, 1, 1}};
        vkw::print_numbers(
            "out:", vkw::run_launches(gpu, {launch}, numbers, std::vector<float>(numbers.size())));
    });
}
