#include "common/launch.hpp"

#include "common/barriers.hpp"
#include "common/files.hpp"

#include <bit>
#include <memory>

namespace vkw {
namespace {

constexpr uint32_t word = sizeof(uint32_t);

struct Prepared {
    Handle<VkDescriptorSetLayout> set_layout;
    DescriptorSet set;
    Pipeline pipeline;
};

Pipeline create_specialised(const Context& gpu, VkDescriptorSetLayout set_layout,
                            const Launch& launch) {
    Pipeline pipeline{{gpu.device, vkDestroyPipelineLayout}, {gpu.device, vkDestroyPipeline}};
    const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                    static_cast<uint32_t>(launch.push.size()) * word};
    const VkPipelineLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = launch.buffers.empty() ? 0U : 1U,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = launch.push.empty() ? 0U : 1U,
        .pPushConstantRanges = &range,
    };
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout, nullptr, pipeline.layout.put()));

    std::vector<VkSpecializationMapEntry> entries;
    for (uint32_t id = 0; id < launch.constants.size(); ++id) {
        entries.push_back({id, id * word, word});
    }
    const VkSpecializationInfo constants{static_cast<uint32_t>(entries.size()), entries.data(),
                                         entries.size() * word, launch.constants.data()};
    const auto shader = load_shader(gpu, launch.shader);
    constexpr uint32_t full = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
               .flags = launch.fills_subgroups ? full : 0,
               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
               .module = shader,
               .pName = "main",
               .pSpecializationInfo = &constants},
        .layout = pipeline.layout,
    };
    VKW_CHECK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr,
                                       pipeline.handle.put()));
    return pipeline;
}

} // namespace

Recorder prepare_binding(const Context& gpu, const Launch& launch) {
    const auto made = std::make_shared<Prepared>();
    if (!launch.buffers.empty()) {
        made->set_layout = create_set_layout(gpu, static_cast<uint32_t>(launch.buffers.size()));
        made->set = create_descriptor_set(gpu, made->set_layout, launch.buffers);
    }
    made->pipeline = create_specialised(gpu, made->set_layout, launch);
    return [made, push = launch.push, has_set = !launch.buffers.empty()](VkCommandBuffer commands) {
        const Pipeline& pipeline = made->pipeline;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
        if (has_set) {
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                                    &made->set.handle, 0, nullptr);
        }
        if (!push.empty()) {
            vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               static_cast<uint32_t>(push.size()) * word, push.data());
        }
    };
}

Recorder prepare(const Context& gpu, const Launch& launch) {
    return [bind = prepare_binding(gpu, launch), groups = launch.groups](VkCommandBuffer commands) {
        bind(commands);
        vkCmdDispatch(commands, groups.width, groups.height, groups.depth);
        record_barrier(commands, shader_write, shader_read | shader_write);
    };
}

uint32_t widest_group(const Context& gpu, uint32_t wanted) {
    const VkPhysicalDeviceLimits& limits = gpu.properties.limits;
    return std::bit_floor(std::min(
        {wanted, limits.maxComputeWorkGroupSize[0], limits.maxComputeWorkGroupInvocations}));
}

} // namespace vkw
