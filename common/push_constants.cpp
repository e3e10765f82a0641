#include "common/push_constants.hpp"

#include <fmt/format.h>

namespace vkw {

Pipeline create_pipeline(const Context& gpu, VkDescriptorSetLayout set_layout,
                         const std::filesystem::path& shader, uint32_t push_bytes) {
    constexpr uint32_t promised_bytes = 128;
    if (push_bytes > promised_bytes) {
        throw Error{fmt::format("{} bytes of push constants are more than the {} that every "
                                "device takes (maxPushConstantsSize). Put them in a buffer.",
                                push_bytes, promised_bytes)};
    }
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = push_bytes};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = push_bytes > 0 ? 1U : 0U,
        .pPushConstantRanges = &range,
    };
    Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, layout.put()));
    return create_pipeline_with_layout(gpu, std::move(layout), shader);
}

} // namespace vkw
