// 05_layout_mismatch (fix). The shader, layout_mismatch.comp, uses two storage buffers, and the
// layout has two. Even so they disagree. Make the layout fit the shader.
//
//   Try it:   ./workbook run 05_layout_mismatch
//   Check it: ./workbook check 05_layout_mismatch

#include "common/context.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

#include <array>

namespace {

vkw::Handle<VkDescriptorSetLayout> create_set_layout(const vkw::Context& gpu) {
    const auto storage_buffer = [](uint32_t number) {
        return VkDescriptorSetLayoutBinding{
            .binding = number,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
        };
    };
    // SOLUTION
    const std::array bindings{storage_buffer(0), storage_buffer(2)};
    // STARTER
    // const std::array bindings{storage_buffer(0), storage_buffer(1)};
    // END
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<uint32_t>(bindings.size()),
        .pBindings = bindings.data(),
    };
    vkw::Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}

void build_pipeline(const vkw::Options& options) {
    const auto words =
        vkw::read_words(options.text(0, vkw::beside_program("layout_mismatch.spv").string()));
    const vkw::Context gpu{options};
    const VkShaderModuleCreateInfo module_info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = words.size() * sizeof(uint32_t),
        .pCode = words.data(),
    };
    vkw::Handle<VkShaderModule> shader{gpu.device, vkDestroyShaderModule};
    VKW_CHECK(vkCreateShaderModule(gpu.device, &module_info, nullptr, shader.put()));

    const auto set_layout = create_set_layout(gpu);
    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = set_layout.address(),
    };
    vkw::Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout_info, nullptr, layout.put()));

    const VkPipelineShaderStageCreateInfo stage{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .module = shader,
        .pName = "main",
    };
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage,
        .layout = layout,
    };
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
