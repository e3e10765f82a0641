// 06_rounded_down (fix). This program doubles its default input correctly. Give it a file of your
// own, and it probably will not. Make it work for any count, without wasting workgroups.
//
//   Try it:   ./workbook run 06_rounded_down
//   Check it: ./workbook check 06_rounded_down

#include "common/descriptors.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"

namespace {

constexpr uint32_t group_size = 64; // The shader's local_size_x.

uint32_t group_count(uint32_t count) {
    // SOLUTION
    return (count + group_size - 1) / group_size;
    // STARTER
    // return count / group_size;
    // END
}

void record(VkCommandBuffer commands, const vkw::Pipeline& pipeline, VkDescriptorSet set,
            uint32_t groups) {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VKW_CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1, &set,
                            0, nullptr);
    vkCmdDispatch(commands, groups, 1, 1);
    const VkMemoryBarrier2 to_host{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .srcAccessMask = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
        .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &to_host,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
    VKW_CHECK(vkEndCommandBuffer(commands));
}

void double_numbers(const vkw::Options& options) {
    const auto numbers = vkw::numbers_from_file(options, 0, std::vector<float>(128, 1));
    const vkw::Context gpu{options};
    const auto buffer = vkw::create_buffer(gpu, numbers);
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "rounded_down.spv");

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

    record(commands, pipeline, set.handle, group_count(static_cast<uint32_t>(numbers.size())));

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
    const vkw::Usage usage{"Doubles numbers.", {{"FILE", "A file of numbers (default: 128 ones)"}}};
    return vkw::run(argc, argv, usage, double_numbers);
}
