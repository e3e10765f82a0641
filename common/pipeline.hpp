/// \file
/// From a SPIR-V file to a compute pipeline. Taught in \ref ch05.
#pragma once

#include "common/context.hpp"

#include <filesystem>

namespace vkw {

/// The words of a SPIR-V file. Throws a SetupError if it is missing, cut short or not SPIR-V.
std::vector<uint32_t> read_spirv(const std::filesystem::path& path);

/// The module of a compiled shader that lies beside the executable.
Handle<VkShaderModule> load_shader(const Context& gpu, const std::filesystem::path& name);

/// A compute pipeline and the layout that its descriptor sets are bound through.
struct Pipeline {
    Handle<VkPipelineLayout> layout; ///< One descriptor set, at number 0.
    Handle<VkPipeline> handle;       ///< The pipeline itself.
};

/// A pipeline for the function `main` of a compiled shader that lies beside the executable.
Pipeline create_pipeline(const Context& gpu, VkDescriptorSetLayout set_layout,
                         const std::filesystem::path& shader);

/// The same, with a pipeline layout that you made.
Pipeline create_pipeline_with_layout(const Context& gpu, Handle<VkPipelineLayout> layout,
                                     const std::filesystem::path& shader);

} // namespace vkw
