// 09_execution_only (fix). The second dispatch does not start until the first has finished. On
// some GPUs it reads old numbers all the same. Make it certain to see the new ones.
//
//   Try it:   ./workbook run 09_execution_only
//   Check it: ./workbook check 09_execution_only

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

void record_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        // SOLUTION
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .srcAccessMask = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .dstAccessMask = VK_ACCESS_2_SHADER_STORAGE_READ_BIT,
        // STARTER
        // .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        // .dstStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        // END
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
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
        const auto pipeline = vkw::create_pipeline(gpu, layout, "execution_only.spv");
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
