// 05_size_in_words (fix). Validation says that the shader is malformed. It is not: the file is
// exactly as glslang wrote it. Find what is.
//
//   Try it:   ./workbook run 05_size_in_words
//   Check it: ./workbook check 05_size_in_words

#include "common/descriptors.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

namespace {

void build_pipeline(const vkw::Options& options) {
    const std::vector<uint32_t> code =
        vkw::read_words(options.text(0, vkw::beside_program("size_in_words.spv").string()));
    const vkw::Context gpu{options};

    const auto set_layout = vkw::create_set_layout(gpu, 1);
    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = set_layout.address(),
    };
    vkw::Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout_info, nullptr, layout.put()));

    const VkShaderModuleCreateInfo module_info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.size(),
        .pCode = code.data(),
    };
    vkw::Handle<VkShaderModule> shader{gpu.device, vkDestroyShaderModule};
    VKW_CHECK(vkCreateShaderModule(gpu.device, &module_info, nullptr, shader.put()));

    VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
    info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.module = shader;
    info.stage.pName = "main";
    info.layout = layout;
    vkw::Handle<VkPipeline> pipeline{gpu.device, vkDestroyPipeline};
    VKW_CHECK(
        vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, pipeline.put()));
    fmt::print("pipeline: ready\n");
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Builds a compute pipeline.",
                           {{"SHADER", "A .spv file (default: the exercise's own)"}}};
    return vkw::run(argc, argv, usage, build_pipeline);
}
