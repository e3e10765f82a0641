// 25_keep_odd: the frame. It is complete; the task is in keep_odd.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Keeps the odd numbers.",
                           {{"FILE", "A file of whole numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::wholes_or_random(options, 12, 9999);
        const vkw::Context gpu{options};
        const vkw::Launch launch{.shader = "keep_odd.spv",
                                 .groups{vkw::group_count(gpu, numbers.size(), 128), 1, 1}};
        auto all =
            vkw::run_launches(gpu, {launch}, numbers, std::vector<uint32_t>(1 + numbers.size()));
        const auto kept = std::span{all}.subspan(1, std::min<std::size_t>(all[0], numbers.size()));
        std::ranges::sort(kept);
        vkw::print_wholes("out:", kept);
    });
}
