// 05_create_pipeline (fill). Make a compute pipeline from `words`, starting at the function that
// `entry_point` names. The shader module must be gone by the time that create_pipeline returns.
//
//   Try it:   ./workbook run 05_create_pipeline
//   Check it: ./workbook check 05_create_pipeline

#include "common/descriptors.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

namespace {

struct Pipeline {
    vkw::Handle<VkPipelineLayout> layout;
    vkw::Handle<VkPipeline> handle;
};

Pipeline create_pipeline(const vkw::Context& gpu, VkDescriptorSetLayout set_layout,
                         const std::vector<uint32_t>& words, const std::string& entry_point) {
    Pipeline pipeline{{gpu.device, vkDestroyPipelineLayout}, {gpu.device, vkDestroyPipeline}};
    // SOLUTION
    const VkShaderModuleCreateInfo module_info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = words.size() * sizeof(uint32_t),
        .pCode = words.data(),
    };
    vkw::Handle<VkShaderModule> shader{gpu.device, vkDestroyShaderModule};
    VKW_CHECK(vkCreateShaderModule(gpu.device, &module_info, nullptr, shader.put()));

    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
    };
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout_info, nullptr, pipeline.layout.put()));

    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
            .module = shader,
            .pName = entry_point.c_str(),
        },
        .layout = pipeline.layout,
    };
    VKW_CHECK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr,
                                       pipeline.handle.put()));
    // STARTER
    // // TODO: a shader module, then pipeline.layout, then pipeline.handle.
    // END
    return pipeline;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Builds a compute pipeline.",
                           {{"SHADER", "A .spv file (default: the exercise's own)"},
                            {"ENTRY", "Its entry point (default: main)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto words =
            vkw::read_words(options.text(0, vkw::beside_program("create_pipeline.spv").string()));
        const vkw::Context gpu{options};
        const auto set_layout = vkw::create_set_layout(gpu, 1);
        const auto pipeline = create_pipeline(gpu, set_layout, words, options.text(1, "main"));
        fmt::print("pipeline: {}\n", pipeline.handle != VK_NULL_HANDLE ? "ready" : "none");
    });
}
