// 06_submit_again (build). Write a shader, submit_again.comp, that turns each x into 2x + 1. Then
// apply it `times` times: record one dispatch, once, and submit that recording again and again.
// Three times turns 1 into 3, 7 and then 15.
//
//   Try it:   ./workbook run 06_submit_again
//   Check it: ./workbook check 06_submit_again

#include "common/descriptors.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"

namespace {

void run_repeatedly(const vkw::Context& gpu, const vkw::Pipeline& pipeline, VkDescriptorSet set,
                    uint32_t count, uint32_t times) {
    // SOLUTION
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

    // No ONE_TIME_SUBMIT flag, so the recording survives a submit.
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VKW_CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1, &set,
                            0, nullptr);
    vkCmdDispatch(commands, (count + 63) / 64, 1, 1);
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

    const VkCommandBufferSubmitInfo recording{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = commands,
    };
    const VkSubmitInfo2 batch{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &recording,
    };
    for (uint32_t i = 0; i < times; ++i) {
        VKW_CHECK(vkQueueSubmit2(gpu.queue, 1, &batch, VK_NULL_HANDLE));
        VKW_CHECK(vkQueueWaitIdle(gpu.queue));
    }
    // STARTER
    // // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Turns x into 2x + 1, several times.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"},
                            {"TIMES", "How many times (default: 3)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "submit_again.spv");
        run_repeatedly(gpu, pipeline, set.handle, static_cast<uint32_t>(numbers.size()),
                       options.count(1, 3));
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
