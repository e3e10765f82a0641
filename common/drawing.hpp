/// \file
/// Graphics pipelines and passes. Plumbing, explained in \ref primer.
#pragma once

#include "common/display.hpp"

namespace vkw {

/// The choices that this book makes in a graphics pipeline. All the rest is as plain as can be.
struct Drawing {
    std::filesystem::path vertex_shader;   ///< Compiled, and beside the executable.
    std::filesystem::path fragment_shader; ///< The same.
    VkFormat format{};                     ///< Of what it draws into.
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST; ///< What the vertices make.
    bool adds = false;                  ///< Colours are added to what is there, as light is.
    VkDescriptorSetLayout set_layout{}; ///< Null if it has no set.
    uint32_t push_bytes = 0;            ///< For the vertex shader.
    std::vector<VkVertexInputBindingDescription> bindings{};     ///< See \ref ch21.
    std::vector<VkVertexInputAttributeDescription> attributes{}; ///< See \ref ch21.
};

/// A graphics pipeline, for a target of any size.
Pipeline create_graphics_pipeline(const Context& gpu, const Drawing& drawing);

/// Clears an image that is #drawn_to to black, and calls `draw` to record draws into all of it.
void record_pass(VkCommandBuffer commands, VkImageView target, VkExtent3D extent,
                 const std::function<void()>& draw);

/// Records the binding of a graphics pipeline, and of its set if it has one.
void record_bind(VkCommandBuffer commands, const Pipeline& pipeline, VkDescriptorSet set = {});

/// Records the pushing of `values` to the vertex shader.
template <typename T>
void record_vertex_push(VkCommandBuffer commands, const Pipeline& pipeline, const T& values) {
    vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(T),
                       &values);
}

} // namespace vkw
