// 32_one_too_far: the frame. It is complete; the task is in one_too_far.comp.

#include "common/addresses.hpp"
#include "common/launch.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds to each number the next.", {{"FILE", "A file of numbers"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto given = vkw::numbers_from_file(options, 0, {1, 2, 3});
        const auto count = static_cast<uint32_t>(given.size());
        const vkw::Context gpu = vkw::context_with_addresses(options);
        const auto numbers = vkw::upload_addressed(gpu, given);
        const auto sums = vkw::upload_addressed(gpu, std::vector<float>(count));
        const vkw::Recorder add =
            vkw::prepare(gpu, {.shader = "one_too_far.spv",
                               .push = vkw::pointers_to({&numbers, &sums}, {count}),
                               .groups{vkw::group_count(gpu, count, 64), 1, 1}});
        vkw::submit_and_wait(gpu, vkw::record_commands(gpu, add));
        vkw::print_numbers("out:", vkw::download<float>(gpu, sums));
    });
}
