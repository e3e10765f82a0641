/// \file
/// Descriptor sets whose bindings are not all storage buffers. Taught in \ref ch11.
#pragma once

#include "common/descriptors.hpp"

namespace vkw {

/// What one binding points at.
struct Descriptor {
    VkDescriptorType type{};        ///< Decides which of the next three counts.
    VkDescriptorBufferInfo range{}; ///< For a storage buffer or a uniform buffer.
    VkBufferView view{};            ///< For a texel buffer.
    VkDescriptorImageInfo image{};  ///< For an image, from \ref ch18 on.
    VkShaderStageFlags stages = VK_SHADER_STAGE_COMPUTE_BIT; ///< The shaders that may use it.
};

/// A descriptor set with a layout of its own.
struct MixedSet {
    Handle<VkDescriptorSetLayout> layout; ///< For the pipeline.
    DescriptorSet set;                    ///< For the dispatch.
};

/// A set whose binding `i` is `descriptors[i]`.
MixedSet create_mixed_set(const Context& gpu, const std::vector<Descriptor>& descriptors);

} // namespace vkw
