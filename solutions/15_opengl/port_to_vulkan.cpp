// 15_port_to_vulkan: the frame. It is complete; the task is in port_to_vulkan.comp.

#include "common/commands.hpp"
#include "common/kernel.hpp"
#include "common/numbers.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Rotates numbers to the left.",
        {{"FILE", "A file of numbers (default: 1 to 5)"}, {"PLACES", "How far (default: 2)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const auto count = static_cast<uint32_t>(numbers.size());
        const uint32_t places = options.whole(1, 2, 0, UINT32_MAX) % count;
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const vkw::Kernel kernel{
            .shader = "port_to_vulkan.spv", .groups{groups, 1, 1}, .push{count, places}};
        vkw::print_numbers(
            "out:", vkw::run_kernel(gpu, kernel, numbers, std::vector<float>(numbers.size())));
    });
}
