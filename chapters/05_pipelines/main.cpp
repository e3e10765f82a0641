// Chapter 05: from a compiled shader to a compute pipeline.

#include "common/descriptors.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

#include <cstring>

namespace {

// [is-spirv]
bool is_whole_spirv(const std::vector<uint32_t>& words) {
    constexpr uint32_t magic_number = 0x07230203;
    constexpr std::size_t header_words = 5;
    constexpr uint32_t op_function_end = 56;

    // The top half of an instruction's first word is its length, and the bottom half its opcode.
    std::size_t next = header_words;
    uint32_t opcode = 0;
    while (next < words.size() && (words[next] >> 16) != 0) {
        opcode = words[next] & 0xFFFF;
        next += words[next] >> 16;
    }
    return next == words.size() && opcode == op_function_end && words[0] == magic_number;
}
// [is-spirv]

// [read-spirv]
std::vector<uint32_t> read_spirv(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) {
        throw vkw::SetupError{path.string() + " is missing. Check the name, or build again."};
    }
    const std::string bytes = vkw::read_file(path);
    // Vulkan reads 32-bit words, and an array of char need not be aligned for them.
    std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
    if (!words.empty()) {
        std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
    }
    if (bytes.size() % sizeof(uint32_t) != 0 || !is_whole_spirv(words)) {
        throw vkw::SetupError{path.string() + " is damaged, or is not SPIR-V. If the build made "
                                              "it, delete it and build again."};
    }
    return words;
}
// [read-spirv]

// [create-module]
vkw::Handle<VkShaderModule> create_module(const vkw::Context& gpu,
                                          const std::vector<uint32_t>& words) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = words.size() * sizeof(uint32_t), // In bytes, although pCode points at words.
        .pCode = words.data(),
    };
    vkw::Handle<VkShaderModule> shader{gpu.device, vkDestroyShaderModule};
    VKW_CHECK(vkCreateShaderModule(gpu.device, &info, nullptr, shader.put()));
    return shader;
}
// [create-module]

// [create-layout]
vkw::Handle<VkPipelineLayout> create_pipeline_layout(const vkw::Context& gpu,
                                                     VkDescriptorSetLayout set_layout) {
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout, // Its place in this array is the shader's `set = 0`.
    };
    vkw::Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}
// [create-layout]

// [create-pipeline]
vkw::Handle<VkPipeline> create_pipeline(const vkw::Context& gpu, VkShaderModule shader,
                                        VkPipelineLayout layout) {
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
            .module = shader,
            .pName = "main",
        },
        .layout = layout,
    };
    vkw::Handle<VkPipeline> pipeline{gpu.device, vkDestroyPipeline};
    VKW_CHECK(
        vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, pipeline.put()));
    return pipeline;
}
// [create-pipeline]

} // namespace

// [main-function]
int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Builds a compute pipeline from a SPIR-V file.",
        {{"SHADER", "A .spv file with one storage buffer, at set 0, binding 0"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const std::filesystem::path path =
            options.text(0, vkw::beside_program("negate.spv").string());
        const auto words = read_spirv(path);
        fmt::print("shader: {}, SPIR-V {}.{}\nwords: {}\n", path.filename().string(),
                   (words[1] >> 16) & 0xFF, (words[1] >> 8) & 0xFF, words.size());

        const vkw::Context gpu{options};
        const auto set_layout = vkw::create_set_layout(gpu, 1); // Chapter 04
        const auto layout = create_pipeline_layout(gpu, set_layout);
        auto shader = create_module(gpu, words);
        const auto pipeline = create_pipeline(gpu, shader, layout);
        shader.reset(); // The pipeline has its own copy of the code.
        fmt::print("pipeline: ready for {}\n", gpu.properties.deviceName);
    });
}
// [main-function]
