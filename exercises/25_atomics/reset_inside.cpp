// 25_reset_inside: the frame. It is complete; the task is in reset_inside.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Counts the numbers above 100.",
                           {{"FILE", "A file of whole numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::wholes_or_random(options, 1000, 300);
        const vkw::Context gpu{options};
        const VkExtent3D groups{vkw::group_count(gpu, numbers.size(), 128), 1, 1};
        const std::vector<vkw::Launch> phases{
            {.shader = "reset_inside.spv", .push{0}, .groups = groups},
            {.shader = "reset_inside.spv", .push{1}, .groups = groups}};
        vkw::print_wholes("out:", vkw::run_launches(gpu, phases, numbers, vkw::random_words(1)));
    });
}
