#include "common/pipeline.hpp"

#include "common/files.hpp"

namespace vkw {
namespace {

constexpr uint32_t spirv_magic = 0x07230203;
constexpr std::size_t header_words = 5;
constexpr uint32_t op_function_end = 56;

// The top half of an instruction's first word is its length, and the bottom half its opcode.
bool is_complete(const std::vector<uint32_t>& words) {
    std::size_t next = header_words;
    uint32_t opcode = 0;
    while (next < words.size() && (words[next] >> 16) != 0) {
        opcode = words[next] & 0xFFFF;
        next += words[next] >> 16;
    }
    return next == words.size() && opcode == op_function_end;
}

} // namespace

std::vector<uint32_t> read_spirv(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) {
        throw SetupError{path.string() + " is missing. Build the program again to compile it."};
    }
    auto words = read_words(path);
    if (words[0] != spirv_magic || !is_complete(words)) {
        throw SetupError{path.string() + " is damaged, or is not SPIR-V. If the build made it, "
                                         "delete it and build the program again."};
    }
    return words;
}

Handle<VkShaderModule> load_shader(const Context& gpu, const std::filesystem::path& name) {
    const auto words = read_spirv(beside_program(name));
    const VkShaderModuleCreateInfo module_info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = words.size() * sizeof(uint32_t),
        .pCode = words.data(),
    };
    Handle<VkShaderModule> shader_module{gpu.device, vkDestroyShaderModule};
    VKW_CHECK(vkCreateShaderModule(gpu.device, &module_info, nullptr, shader_module.put()));
    return shader_module;
}

Pipeline create_pipeline(const Context& gpu, VkDescriptorSetLayout set_layout,
                         const std::filesystem::path& shader) {
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
    };
    Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, layout.put()));
    return create_pipeline_with_layout(gpu, std::move(layout), shader);
}

Pipeline create_pipeline_with_layout(const Context& gpu, Handle<VkPipelineLayout> layout,
                                     const std::filesystem::path& shader) {
    const auto shader_module = load_shader(gpu, shader);

    Pipeline pipeline{.layout = std::move(layout), .handle{gpu.device, vkDestroyPipeline}};
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
            .module = shader_module,
            .pName = "main",
        },
        .layout = pipeline.layout,
    };
    VKW_CHECK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr,
                                       pipeline.handle.put()));
    return pipeline;
}

} // namespace vkw
