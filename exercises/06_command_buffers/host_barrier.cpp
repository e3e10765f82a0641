// 06_host_barrier (fix). The output is right, validation is silent, and there is even a barrier.
// Still, nothing promises that the CPU sees the results. Make that certain.
//
//   Try it:   ./workbook run 06_host_barrier
//   Check it: ./workbook check 06_host_barrier

#include "common/descriptors.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"

namespace {

void record_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .srcAccessMask = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = VK_ACCESS_2_SHADER_STORAGE_READ_BIT,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

void record(VkCommandBuffer commands, const vkw::Pipeline& pipeline, VkDescriptorSet set,
            uint32_t groups) {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VKW_CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1, &set,
                            0, nullptr);
    vkCmdDispatch(commands, groups, 1, 1);
    record_barrier(commands);
    VKW_CHECK(vkEndCommandBuffer(commands));
}

void double_numbers(const vkw::Options& options) {
    const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
    const vkw::Context gpu{options};
    const auto buffer = vkw::create_buffer(gpu, numbers);
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "host_barrier.spv");

    const VkCommandPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = gpu.queue_family,
    };
    vkw::Handle<VkCommandPool> pool{gpu.device, vkDestroyCommandPool};
    VKW_CHECK(vkCreateCommandPool(gpu.device, &pool_info, nullptr, pool.put()));
    const VkCommandBufferAllocateInfo commands_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1,
    };
    VkCommandBuffer commands{};
    VKW_CHECK(vkAllocateCommandBuffers(gpu.device, &commands_info, &commands));

    record(commands, pipeline, set.handle, static_cast<uint32_t>((numbers.size() + 63) / 64));

    const VkCommandBufferSubmitInfo recording{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = commands,
    };
    const VkSubmitInfo2 batch{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &recording,
    };
    VKW_CHECK(vkQueueSubmit2(gpu.queue, 1, &batch, VK_NULL_HANDLE));
    VKW_CHECK(vkQueueWaitIdle(gpu.queue));
    vkw::print_numbers("out:", vkw::read<float>(buffer));
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles numbers.", {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, double_numbers);
}
