// 05_many_pipelines (build). A real program has many shaders. Build a pipeline from each of these,
// all in one call of vkCreateComputePipelines, and return them. Each shader has one storage buffer
// at set 0, binding 0, so they must share one pipeline layout. No shader module may be left by the
// time that you return.
//
// The check also makes one of the pipelines fail. Then throw, as VKW_CHECK does, and leak nothing.
//
//   Try it:   ./workbook run 05_many_pipelines
//   Check it: ./workbook check 05_many_pipelines

#include "common/descriptors.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

namespace {

struct Pipelines {
    vkw::Handle<VkDescriptorSetLayout> set_layout;
    vkw::Handle<VkPipelineLayout> layout;
    std::vector<vkw::Handle<VkPipeline>> handles;
};

Pipelines create_pipelines(const vkw::Context& gpu,
                           const std::vector<std::vector<uint32_t>>& shaders) {
    Pipelines pipelines;
    // SOLUTION
    pipelines.set_layout = vkw::create_set_layout(gpu, 1);
    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = pipelines.set_layout.address(),
    };
    pipelines.layout = {gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout_info, nullptr, pipelines.layout.put()));

    std::vector<vkw::Handle<VkShaderModule>> modules;
    std::vector<VkComputePipelineCreateInfo> infos;
    for (const auto& words : shaders) {
        const VkShaderModuleCreateInfo module_info{
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = words.size() * sizeof(uint32_t),
            .pCode = words.data(),
        };
        auto& shader = modules.emplace_back(gpu.device, vkDestroyShaderModule);
        VKW_CHECK(vkCreateShaderModule(gpu.device, &module_info, nullptr, shader.put()));
        infos.push_back({
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage{
                .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader,
                .pName = "main",
            },
            .layout = pipelines.layout,
        });
    }

    std::vector<VkPipeline> made(infos.size());
    const VkResult result =
        vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, static_cast<uint32_t>(infos.size()),
                                 infos.data(), nullptr, made.data());
    // Owners first: if one failed, the others may still exist.
    for (VkPipeline plain : made) {
        *pipelines.handles.emplace_back(gpu.device, vkDestroyPipeline).put() = plain;
    }
    VKW_CHECK(result);
    // STARTER
    // // TODO
    // END
    return pipelines;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Builds several compute pipelines.",
                           {{"SHADER...", ".spv files (default: the exercise's own)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        std::vector<std::vector<uint32_t>> shaders{
            vkw::read_words(options.text(0, vkw::beside_program("many_pipelines.spv").string()))};
        while (shaders.size() < options.arguments.size()) {
            shaders.push_back(vkw::read_words(options.arguments[shaders.size()]));
        }
        const vkw::Context gpu{options};
        fmt::print("pipelines: {}\n", create_pipelines(gpu, shaders).handles.size());
    });
}
