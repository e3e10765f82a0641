// 06_pool_family (fix). The program finds a family that computes, as chapter 02 taught, and `run`
// prints the right numbers. Yet it works only on a device whose families come in a lucky order.
// Find where.
//
//   Try it:   ./workbook run 06_pool_family
//   Check it: ./workbook check 06_pool_family

#include "common/descriptors.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"

namespace {

vkw::Handle<VkCommandPool> create_pool(const vkw::Context& gpu) {
    const VkCommandPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, // A hint that its recordings are brief.
    };
    vkw::Handle<VkCommandPool> pool{gpu.device, vkDestroyCommandPool};
    VKW_CHECK(vkCreateCommandPool(gpu.device, &info, nullptr, pool.put()));
    return pool;
}

VkCommandBuffer record(const vkw::Context& gpu, VkCommandPool pool, const vkw::Pipeline& pipeline,
                       VkDescriptorSet set, uint32_t groups) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1,
    };
    VkCommandBuffer commands{};
    VKW_CHECK(vkAllocateCommandBuffers(gpu.device, &info, &commands));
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
    return commands;
}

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
    VKW_CHECK(vkQueueWaitIdle(gpu.queue));
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles numbers.", {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "pool_family.spv");
        const auto pool = create_pool(gpu);
        const auto groups = static_cast<uint32_t>((numbers.size() + 63) / 64);
        submit_and_wait(gpu, record(gpu, pool, pipeline, set.handle, groups));
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
