// 24_planes: the frame. It is complete; the task is in planes.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Splits points into planes.",
                           {{"FILE", "Three numbers a point (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::records_from_file(options, 0, 3, vkw::random_floats(12));
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 192);
        const vkw::Launch launch{.shader = "planes.spv", .groups{groups, 1, 1}};
        vkw::print_numbers(
            "out:", vkw::run_launches(gpu, {launch}, numbers, std::vector<float>(numbers.size())));
    });
}
