// Which shader each pipeline runs.

#include "tools/inspector/host/device.hpp"

#include <cstring>

namespace inspector::host {
namespace {

std::vector<uint32_t> words_of(const VkShaderModuleCreateInfo& info) {
    const auto words = items(info.pCode, info.codeSize / sizeof(uint32_t));
    return {words.begin(), words.end()};
}

VkResult create_module(VkDevice handle, const VkShaderModuleCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
    const VkResult result = NEXT(vkCreateShaderModule, handle)(handle, info, allocator, shader);
    if (result == VK_SUCCESS) {
        Locked {
            handle
            } -> modules[*shader] = words_of(*info);
    }
    return result;
}

VkResult create_layout(VkDevice handle, const VkPipelineLayoutCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkPipelineLayout* layout) {
    const VkResult result = NEXT(vkCreatePipelineLayout, handle)(handle, info, allocator, layout);
    if (result == VK_SUCCESS) {
        const Locked device{handle};
        auto& sets = device->pipeline_layouts[*layout] = {};
        for (VkDescriptorSetLayout set : items(info->pSetLayouts, info->setLayoutCount)) {
            sets.push_back(look_up(device->set_layouts, set));
        }
    }
    return result;
}

std::map<uint32_t, uint32_t> constants_of(const VkSpecializationInfo* info) {
    std::map<uint32_t, uint32_t> constants;
    if (info != nullptr) {
        for (const auto& entry : items(info->pMapEntries, info->mapEntryCount)) {
            const Range bytes =
                Range{0, info->dataSize}.part(entry.offset, std::min(entry.size, sizeof(uint32_t)));
            std::memcpy(&constants[entry.constantID],
                        static_cast<const char*>(info->pData) + bytes.begin, bytes.size());
        }
    }
    return constants;
}

VkResult create_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                          const VkComputePipelineCreateInfo* infos,
                          const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
    const VkResult result =
        NEXT(vkCreateComputePipelines, handle)(handle, cache, count, infos, allocator, pipelines);
    for (uint32_t i = 0; result >= VK_SUCCESS && i < count; ++i) {
        const VkPipelineShaderStageCreateInfo& stage = infos[i].stage;
        const auto* inline_code = find_in_chain<VkShaderModuleCreateInfo>(
            stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        const auto words = stage.module == VK_NULL_HANDLE && inline_code != nullptr
                               ? words_of(*inline_code)
                               : look_up(
                                     Locked { handle } -> modules, stage.module);
        auto pipeline = std::make_shared<Pipeline>(
            Pipeline{shader::read_formulas(words, stage.pName != nullptr ? stage.pName : "",
                                           constants_of(stage.pSpecializationInfo))});
        Locked {
            handle
            } -> pipelines[pipelines[i]] = std::move(pipeline);
    }
    return result;
}

} // namespace

std::span<const Hook> pipeline_hooks() {
    static const std::array hooks{
        HOOK(vkCreateShaderModule, create_module),
        FORGETTING_HOOK(vkDestroyShaderModule, modules),
        HOOK(vkCreatePipelineLayout, create_layout),
        HOOK(vkCreateComputePipelines, create_pipelines),
        FORGETTING_HOOK(vkDestroyPipeline, pipelines),
    };
    return hooks;
}

} // namespace inspector::host
