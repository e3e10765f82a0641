// Chapter 09: two dispatches, the second of which needs what the first wrote.

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

// [between]
void record_barrier_between_dispatches(VkCommandBuffer commands) {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, // Wait for earlier dispatches,
        .srcAccessMask = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,  // and make their writes available.
        .dstStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, // Hold later dispatches back,
        .dstAccessMask = VK_ACCESS_2_SHADER_STORAGE_READ_BIT,   // and let their reads see them.
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}
// [between]

// [classic]
void record_classic_barrier_to_host(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(commands,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, // The source stage.
                         VK_PIPELINE_STAGE_HOST_BIT,           // The destination stage.
                         0,                                    // Flags, which are for drawing.
                         1, &barrier,                          // Barriers for all memory,
                         0, nullptr,                           // for buffers,
                         0, nullptr);                          // and for images.
}
// [classic]

std::vector<float> add_neighbouring_squares(const vkw::Context& gpu,
                                            const std::vector<float>& numbers) {
    // [two-passes]
    const auto values = vkw::create_buffer(gpu, numbers);
    const auto squares = vkw::create_buffer(gpu, values.size);
    const auto layout = vkw::create_set_layout(gpu, 2);
    const auto there = vkw::create_descriptor_set(gpu, layout, {whole(values), whole(squares)});
    const auto back = vkw::create_descriptor_set(gpu, layout, {whole(squares), whole(values)});
    const auto square = vkw::create_pipeline(gpu, layout, "square.spv");
    const auto add_next = vkw::create_pipeline(gpu, layout, "add_next.spv");
    // [two-passes]

    // [record]
    const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkw::record_dispatch(commands, square, there, groups); // Reads values, writes squares.
        record_barrier_between_dispatches(commands);
        vkw::record_dispatch(commands, add_next, back, groups); // Reads squares, writes values.
        record_classic_barrier_to_host(commands);
    });
    vkw::submit_and_wait(gpu, recording);
    // [record]
    return vkw::read<float>(values);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds the square of each number to the square of the next.",
                           {{"FILE", "A text file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        vkw::print_numbers("out:", add_neighbouring_squares(gpu, numbers));
    });
}
