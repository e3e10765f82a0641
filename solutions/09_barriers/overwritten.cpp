// 09_overwritten (fix). Two lists go through the same two passes, and share one scratch buffer.
// Every read has a barrier after the write that it needs. One hazard is left. Remove it, and keep
// the one scratch buffer.
//
//   Try it:   ./workbook run 09_overwritten
//   Check it: ./workbook check 09_overwritten

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

void record_barrier(VkCommandBuffer commands, VkAccessFlags2 source, VkAccessFlags2 destination) {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .srcAccessMask = source,
        .dstStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .dstAccessMask = destination,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

void add_pairs_twice(const vkw::Context& gpu, const vkw::Buffer& one, const vkw::Buffer& two) {
    const auto scratch = vkw::create_buffer(gpu, one.size);
    const auto layout = vkw::create_set_layout(gpu, 2);
    const auto set = [&](const vkw::Buffer& from, const vkw::Buffer& to) {
        return vkw::create_descriptor_set(gpu, layout, {whole(from), whole(to)});
    };
    const auto one_to_scratch = set(one, scratch);
    const auto scratch_to_one = set(scratch, one);
    const auto two_to_scratch = set(two, scratch);
    const auto scratch_to_two = set(scratch, two);
    const auto pipeline = vkw::create_pipeline(gpu, layout, "overwritten.spv");
    const uint32_t groups = vkw::group_count(gpu, one.size / sizeof(float), 64);

    constexpr VkAccessFlags2 reads = VK_ACCESS_2_SHADER_STORAGE_READ_BIT;
    constexpr VkAccessFlags2 writes = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT;
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkw::record_dispatch(commands, pipeline, one_to_scratch, groups);
        record_barrier(commands, writes, reads);
        vkw::record_dispatch(commands, pipeline, scratch_to_one, groups);
        // SOLUTION
        record_barrier(commands, VK_ACCESS_2_NONE, VK_ACCESS_2_NONE);
        // END
        vkw::record_dispatch(commands, pipeline, two_to_scratch, groups);
        record_barrier(commands, writes, reads);
        vkw::record_dispatch(commands, pipeline, scratch_to_two, groups);
        vkw::record_host_barrier(commands);
    });
    vkw::submit_and_wait(gpu, recording);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds neighbours twice, in a list and in its reverse.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto one = vkw::create_buffer(gpu, numbers);
        const auto two = vkw::create_buffer(gpu, std::vector(numbers.rbegin(), numbers.rend()));
        add_pairs_twice(gpu, one, two);
        vkw::print_numbers("out:", vkw::read<float>(one));
        vkw::print_numbers("reversed:", vkw::read<float>(two));
    });
}
