// Chapter 06: record a dispatch, submit it, and read what it computed.

#include "common/descriptors.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"

#include <fmt/format.h>

namespace {

// [create-pool]
vkw::Handle<VkCommandPool> create_pool(const vkw::Context& gpu) {
    const VkCommandPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = gpu.queue_family, // Its buffers can go to this family's queues only.
    };
    vkw::Handle<VkCommandPool> pool{gpu.device, vkDestroyCommandPool};
    VKW_CHECK(vkCreateCommandPool(gpu.device, &info, nullptr, pool.put()));
    return pool;
}

VkCommandBuffer allocate_commands(const vkw::Context& gpu, VkCommandPool pool) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1,
    };
    VkCommandBuffer commands{}; // The pool owns it.
    VKW_CHECK(vkAllocateCommandBuffers(gpu.device, &info, &commands));
    return commands;
}
// [create-pool]

// [group-count]
constexpr uint32_t group_size = 64; // The shader's local_size_x.

uint32_t group_count(const vkw::Context& gpu, std::size_t items) {
    // Round up: a last group that is only partly needed must still run.
    const std::size_t groups = items / group_size + (items % group_size != 0 ? 1 : 0);
    const std::size_t limit = gpu.properties.limits.maxComputeWorkGroupCount[0];
    if (groups > limit) {
        throw vkw::Error{fmt::format("{} numbers are too many: one dispatch on this device covers "
                                     "{} (maxComputeWorkGroupCount).",
                                     items, limit * group_size)};
    }
    return static_cast<uint32_t>(groups);
}
// [group-count]

// [host-barrier]
void record_host_barrier(VkCommandBuffer commands) {
    // Waiting tells us that the GPU has finished, not that the CPU can see what it wrote.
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
// [host-barrier]

// [record-commands]
void record(VkCommandBuffer commands, const vkw::Pipeline& pipeline, VkDescriptorSet set,
            uint32_t groups) {
    const VkCommandBufferBeginInfo begin{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, // With 0 we could submit it again.
    };
    VKW_CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1, &set,
                            0, nullptr);
    vkCmdDispatch(commands, groups, 1, 1);
    record_host_barrier(commands);
    VKW_CHECK(vkEndCommandBuffer(commands)); // Nothing has run yet.
}
// [record-commands]

// [submit-and-wait]
void submit_and_wait(const vkw::Context& gpu, VkCommandBuffer commands) {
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
    VKW_CHECK(vkQueueWaitIdle(gpu.queue)); // The submit returned without waiting for the work.
}
// [submit-and-wait]

} // namespace

// [main-function]
int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles numbers on the GPU.",
                           {{"FILE", "A text file of numbers (default: 1 to 10)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
        const vkw::Context gpu{options};
        const uint32_t groups = group_count(gpu, numbers.size());
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto set_layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, set_layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, set_layout, "double.spv"); // Chapter 05

        const auto pool = create_pool(gpu);
        VkCommandBuffer commands = allocate_commands(gpu, pool);
        record(commands, pipeline, set.handle, groups);
        submit_and_wait(gpu, commands);

        fmt::print("dispatch: {} x {} invocations for {} numbers\n", groups, group_size,
                   numbers.size());
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
// [main-function]
