// One job, run by Vulkan.

#include "chapters/15_opengl/job.hpp"
#include "common/commands.hpp"

std::vector<float> run_with_vulkan(const vkw::Context& gpu,
                                   const Job& job) {
    // [shader]
    const auto layout = vkw::create_set_layout(
        gpu, uint32_t(job.buffers.size()));
    const auto pipeline = vkw::create_pipeline(
        gpu, layout, job.shader + ".spv");
    // [shader]

    // [buffers]
    std::vector<vkw::Buffer> buffers;
    std::vector<VkDescriptorBufferInfo> ranges;
    for (const auto& values : job.buffers) {
        buffers.push_back(vkw::create_buffer(gpu, values));
        ranges.push_back(vkw::whole(buffers.back()));
    }
    const auto set =
        vkw::create_descriptor_set(gpu, layout, ranges);
    // [buffers]

    // [dispatch]
    const auto record = [&](VkCommandBuffer commands) {
        vkw::record_dispatch(commands, pipeline, set,
                             job.groups);
        vkw::record_host_barrier(commands);
    };
    const auto recording =
        vkw::record_commands(gpu, record);
    vkw::submit(gpu, recording);
    // [dispatch]

    // [read]
    VKW_CHECK(vkQueueWaitIdle(gpu.queue));
    return vkw::read<float>(buffers.back());
    // [read]
}
