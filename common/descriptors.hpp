/// \file
/// Descriptor sets of storage buffers. Taught in \ref ch04.
#pragma once

#include "common/buffer.hpp"

namespace vkw {

/// A layout with one storage buffer at each binding from 0 to `bindings - 1`.
Handle<VkDescriptorSetLayout> create_set_layout(const Context& gpu, uint32_t bindings);

/// A descriptor set with a pool of its own.
struct DescriptorSet {
    Handle<VkDescriptorPool> pool; ///< Destroying it frees the set.
    VkDescriptorSet handle{};      ///< The set itself.
};

/// The range that covers all of a buffer.
VkDescriptorBufferInfo whole(const Buffer& buffer);

/// A set whose binding `i` points at `ranges[i]`. The layout must have as many bindings.
DescriptorSet create_descriptor_set(const Context& gpu, VkDescriptorSetLayout layout,
                                    const std::vector<VkDescriptorBufferInfo>& ranges);

} // namespace vkw
