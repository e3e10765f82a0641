#include "common/commands.hpp"

#include <fmt/format.h>

namespace vkw {

Commands record_commands(const Context& gpu, const std::function<void(VkCommandBuffer)>& record) {
    return record_commands(gpu, gpu.queue_family, record);
}

Commands record_commands(const Context& gpu, uint32_t family,
                         const std::function<void(VkCommandBuffer)>& record) {
    const VkCommandPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = family,
    };
    Commands commands{.pool{gpu.device, vkDestroyCommandPool}};
    VKW_CHECK(vkCreateCommandPool(gpu.device, &pool_info, nullptr, commands.pool.put()));

    const VkCommandBufferAllocateInfo buffer_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = commands.pool,
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1,
    };
    VKW_CHECK(vkAllocateCommandBuffers(gpu.device, &buffer_info, &commands.handle));

    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VKW_CHECK(vkBeginCommandBuffer(commands.handle, &begin));
    record(commands.handle);
    VKW_CHECK(vkEndCommandBuffer(commands.handle));
    return commands;
}

uint32_t group_count(const Context& gpu, std::size_t items, uint32_t group_size) {
    const std::size_t groups = items / group_size + (items % group_size != 0 ? 1 : 0);
    const std::size_t limit = gpu.properties.limits.maxComputeWorkGroupCount[0];
    if (groups > limit) {
        throw Error{fmt::format("{} items need {} workgroups, and {} allows {} in a row "
                                "(maxComputeWorkGroupCount). Give at most {} items.",
                                items, groups, gpu.properties.deviceName, limit,
                                limit * group_size)};
    }
    return static_cast<uint32_t>(groups);
}

void record_dispatch(VkCommandBuffer commands, const Pipeline& pipeline, const DescriptorSet& set,
                     uint32_t groups) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                            &set.handle, 0, nullptr);
    vkCmdDispatch(commands, groups, 1, 1);
}

void record_host_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .srcAccessMask = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
        .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

void submit(const Context& gpu, const Commands& commands, VkFence fence) {
    const VkCommandBufferSubmitInfo recording{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = commands.handle,
    };
    const VkSubmitInfo2 batch{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &recording,
    };
    VKW_CHECK(vkQueueSubmit2(gpu.queue, 1, &batch, fence));
}

void submit_and_wait(const Context& gpu, const Commands& commands) {
    submit(gpu, commands);
    VKW_CHECK(vkQueueWaitIdle(gpu.queue));
}

} // namespace vkw
