// 09_one_buffer (fill). The first dispatch writes `middle`, and the second reads it. Record the
// barrier between them as a VkBufferMemoryBarrier2 that covers that buffer and no other memory.
//
//   Try it:   ./workbook run 09_one_buffer
//   Check it: ./workbook check 09_one_buffer

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

void record_barrier(VkCommandBuffer commands, const vkw::Buffer& middle) {
    // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds each number to the next, twice over.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto first = vkw::create_buffer(gpu, numbers);
        const auto middle = vkw::create_buffer(gpu, first.size);
        const auto last = vkw::create_buffer(gpu, first.size);
        const auto layout = vkw::create_set_layout(gpu, 2);
        const auto one = vkw::create_descriptor_set(gpu, layout, {whole(first), whole(middle)});
        const auto two = vkw::create_descriptor_set(gpu, layout, {whole(middle), whole(last)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "one_buffer.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, one, groups);
            record_barrier(commands, middle);
            vkw::record_dispatch(commands, pipeline, two, groups);
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(last));
    });
}
