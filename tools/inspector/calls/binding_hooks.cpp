// Descriptors, shaders and pipelines.

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/log.hpp"
#include "tools/inspector/state.hpp"
#include "tools/inspector/switches.hpp"

#include <array>
#include <cstdlib>
#include <utility>

namespace inspector::calls {
namespace {

VkResult create_set_layout(VkDevice device, const VkDescriptorSetLayoutCreateInfo* info,
                           const VkAllocationCallbacks* allocator, VkDescriptorSetLayout* layout) {
    const auto describe = [](const VkDescriptorSetLayoutBinding& binding) {
        return Json{{"binding", binding.binding},
                    {"type", binding.descriptorType},
                    {"count", binding.descriptorCount},
                    {"stages", binding.stageFlags}};
    };
    return log_creation("vkCreateDescriptorSetLayout",
                        NEXT(vkCreateDescriptorSetLayout, device)(device, info, allocator, layout),
                        layout,
                        {{"bindings", each(info->pBindings, info->bindingCount, describe)}});
}

VkResult create_pool(VkDevice device, const VkDescriptorPoolCreateInfo* info,
                     const VkAllocationCallbacks* allocator, VkDescriptorPool* pool) {
    const auto describe = [](const VkDescriptorPoolSize& size) {
        return Json{{"type", size.type}, {"count", size.descriptorCount}};
    };
    return log_creation("vkCreateDescriptorPool",
                        NEXT(vkCreateDescriptorPool, device)(device, info, allocator, pool), pool,
                        {{"sizes", each(info->pPoolSizes, info->poolSizeCount, describe)}});
}

VkResult allocate_sets(VkDevice device, const VkDescriptorSetAllocateInfo* info,
                       VkDescriptorSet* sets) {
    const VkResult result = NEXT(vkAllocateDescriptorSets, device)(device, info, sets);
    for (uint32_t i = 0; i < info->descriptorSetCount; ++i) {
        log_creation("vkAllocateDescriptorSets", result, &sets[i],
                     {{"pool", id(info->descriptorPool)}, {"layout", id(info->pSetLayouts[i])}});
    }
    return result;
}

Json describe_range(const VkDescriptorBufferInfo& range) {
    return {{"buffer", id(range.buffer)}, {"offset", range.offset}, {"range", range.range}};
}

Json describe_write(const VkWriteDescriptorSet& write) {
    // The pointers that the type does not call for are ignored, and may dangle.
    const bool is_buffer = write.descriptorType >= VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER &&
                           write.descriptorType <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    const bool is_texel_buffer = write.descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
                                 write.descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    return {
        {"set", id(write.dstSet)},
        {"views", ids(write.pTexelBufferView, is_texel_buffer ? write.descriptorCount : 0)},
        {"binding", write.dstBinding},
        {"element", write.dstArrayElement},
        {"ranges", each(write.pBufferInfo, is_buffer ? write.descriptorCount : 0, describe_range)}};
}

Json describe_copy(const VkCopyDescriptorSet& copy) {
    return {{"from_set", id(copy.srcSet)},          {"from_binding", copy.srcBinding},
            {"from_element", copy.srcArrayElement}, {"set", id(copy.dstSet)},
            {"binding", copy.dstBinding},           {"element", copy.dstArrayElement},
            {"count", copy.descriptorCount}};
}

void update_sets(VkDevice device, uint32_t write_count, const VkWriteDescriptorSet* writes,
                 uint32_t copy_count, const VkCopyDescriptorSet* copies) {
    log("vkUpdateDescriptorSets", {{"writes", each(writes, write_count, describe_write)},
                                   {"copies", each(copies, copy_count, describe_copy)}});
    NEXT(vkUpdateDescriptorSets, device)(device, write_count, writes, copy_count, copies);
}

using TemplateEntries = std::vector<VkDescriptorUpdateTemplateEntry>;

TemplateEntries& entries_of(VkDescriptorUpdateTemplate update_template) {
    return state_of<TemplateEntries>(id(update_template));
}

VkResult create_template(VkDevice device, const VkDescriptorUpdateTemplateCreateInfo* info,
                         const VkAllocationCallbacks* allocator,
                         VkDescriptorUpdateTemplate* update_template) {
    const VkResult result =
        NEXT(vkCreateDescriptorUpdateTemplate, device)(device, info, allocator, update_template);
    if (result == VK_SUCCESS) {
        entries_of(*update_template)
            .assign(info->pDescriptorUpdateEntries,
                    info->pDescriptorUpdateEntries + info->descriptorUpdateEntryCount);
    }
    return result;
}

// Logged as the writes that it stands for.
void update_with_template(VkDevice device, VkDescriptorSet set,
                          VkDescriptorUpdateTemplate update_template, const void* data) {
    Json writes = Json::array();
    for (const auto& entry : entries_of(update_template)) {
        for (uint32_t i = 0; i < entry.descriptorCount; ++i) {
            const void* const value =
                static_cast<const char*>(data) + entry.offset + i * entry.stride;
            writes.push_back(
                describe_write({.dstSet = set,
                                .dstBinding = entry.dstBinding,
                                .dstArrayElement = entry.dstArrayElement + i,
                                .descriptorCount = 1,
                                .descriptorType = entry.descriptorType,
                                .pBufferInfo = static_cast<const VkDescriptorBufferInfo*>(value),
                                .pTexelBufferView = static_cast<const VkBufferView*>(value)}));
        }
    }
    log("vkUpdateDescriptorSets", {{"writes", std::move(writes)}, {"copies", Json::array()}});
    NEXT(vkUpdateDescriptorSetWithTemplate, device)(device, set, update_template, data);
}

Json describe_code(const VkShaderModuleCreateInfo& info) {
    const std::string_view code{reinterpret_cast<const char*>(info.pCode), info.codeSize};
    return {{"bytes", info.codeSize},
            {"hash", std::hash<std::string_view>{}(code)},
            {"words", values(info.pCode, static_cast<uint32_t>(info.codeSize / sizeof(uint32_t)))}};
}

VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
    return log_creation("vkCreateShaderModule",
                        NEXT(vkCreateShaderModule, device)(device, info, allocator, shader), shader,
                        describe_code(*info));
}

VkResult create_pipeline_layout(VkDevice device, const VkPipelineLayoutCreateInfo* info,
                                const VkAllocationCallbacks* allocator, VkPipelineLayout* layout) {
    const auto end_of = [](const VkPushConstantRange& range) { return range.offset + range.size; };
    return log_creation(
        "vkCreatePipelineLayout",
        NEXT(vkCreatePipelineLayout, device)(device, info, allocator, layout), layout,
        {{"set_layouts", ids(info->pSetLayouts, info->setLayoutCount)},
         {"push_ends", each(info->pPushConstantRanges, info->pushConstantRangeCount, end_of)}});
}

VkResult create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                          const VkComputePipelineCreateInfo* infos,
                          const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
    VkResult result =
        NEXT(vkCreateComputePipelines, device)(device, cache, count, infos, allocator, pipelines);
    if (std::getenv(failing_pipeline_variable) != nullptr && count > 0) {
        NEXT(vkDestroyPipeline, device)(device, std::exchange(pipelines[count / 2], {}), allocator);
        result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    for (uint32_t i = 0; i < count; ++i) {
        log_creation("vkCreateComputePipelines", result, &pipelines[i],
                     {{"module", id(infos[i].stage.module)},
                      {"layout", id(infos[i].layout)},
                      {"cache", id(cache)},
                      {"in_the_call", count}});
    }
    return result;
}

} // namespace

std::span<const Hook> binding_hooks() {
    static const std::array hooks{
        HOOK(vkCreateDescriptorSetLayout, create_set_layout),
        HOOK(vkCreateDescriptorPool, create_pool),
        HOOK(vkAllocateDescriptorSets, allocate_sets),
        HOOK(vkUpdateDescriptorSets, update_sets),
        HOOK(vkCreateDescriptorUpdateTemplate, create_template),
        HOOK(vkUpdateDescriptorSetWithTemplate, update_with_template),
        HOOK(vkCreateShaderModule, create_module),
        DESTROY_HOOK(vkDestroyShaderModule, VkShaderModule),
        HOOK(vkCreatePipelineLayout, create_pipeline_layout),
        HOOK(vkCreateComputePipelines, create_pipelines),
        DESTROY_HOOK(vkDestroyPipeline, VkPipeline),
    };
    return hooks;
}

} // namespace inspector::calls
