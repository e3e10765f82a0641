// 09_wrong_way_round (fix). This barrier comes from an older program, where it was called "the full
// barrier". It goes from the top of the pipe to the bottom, with all memory, and each mask is a
// legal value. It protects nothing. Make it order the two dispatches.
//
//   Try it:   ./workbook run 09_wrong_way_round
//   Check it: ./workbook check 09_wrong_way_round

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

void record_barrier(VkCommandBuffer commands) {
    const VkPipelineStageFlags source = VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
    const VkPipelineStageFlags destination = VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_READ_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
    };
    vkCmdPipelineBarrier(commands, source, destination, 0, 1, &barrier, 0, nullptr, 0, nullptr);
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
        const auto pipeline = vkw::create_pipeline(gpu, layout, "wrong_way_round.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, one, groups);
            record_barrier(commands);
            vkw::record_dispatch(commands, pipeline, two, groups);
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(last));
    });
}
