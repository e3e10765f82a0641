// 07_wait_for_fence (fill). Submit the recording `rounds` times, with one fence for all of them.
// Wait for that fence after each, two seconds at a time, for as long as it takes.
//
//   Try it:   ./workbook run 07_wait_for_fence
//   Check it: ./workbook check 07_wait_for_fence

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

void run_rounds(const vkw::Context& gpu, const vkw::Commands& commands, uint32_t rounds) {
    // TODO: vkw::submit(gpu, commands, fence) submits, and returns at once.
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Triples numbers, again and again.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"},
                            {"ROUNDS", "How many times (default: 2)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "wait_for_fence.spv");
        const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
            vkw::record_dispatch(recording, pipeline, set,
                                 vkw::group_count(gpu, numbers.size(), 64));
            vkw::record_host_barrier(recording);
        });
        run_rounds(gpu, commands, options.count(1, 2));
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
