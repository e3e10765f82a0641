// 24_bank_conflicts: the frame. It is complete; the task is in bank_conflicts.comp.

#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds up rows of 32.",
                           {{"FILE", "Rows of 32 numbers (default: random ones)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::records_from_file(options, 0, 32, vkw::random_floats(96));
        const vkw::Context gpu{options};
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 1024);
        const vkw::Launch launch{.shader = "bank_conflicts.spv", .groups{groups, 1, 1}};
        vkw::print_numbers("out:", vkw::run_launches(gpu, {launch}, numbers,
                                                     std::vector<float>(numbers.size() / 32)));
    });
}
