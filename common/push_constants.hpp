/// \file
/// Small values in the command buffer. Taught in \ref ch12.
#pragma once

#include "common/pipeline.hpp"

namespace vkw {

/// A pipeline whose shader has a push-constant block of `push_bytes`, or none if that is 0.
/// Throws an Error above 128, which is all that Vulkan 1.3 promises.
Pipeline create_pipeline(const Context& gpu, VkDescriptorSetLayout set_layout,
                         const std::filesystem::path& shader, uint32_t push_bytes);

/// Records the pushing of `values`, for the dispatches that follow.
template <typename T>
void record_push(VkCommandBuffer commands, const Pipeline& pipeline, const T& values) {
    vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(T),
                       &values);
}

} // namespace vkw
