// Which shaders each pipeline runs. For compute, the driver gets a rewritten one, which leaves a trace.

#include "tools/inspector/gate.hpp"
#include "tools/inspector/host/device.hpp"
#include "tools/inspector/host/formats.hpp"
#include "tools/inspector/rewrite/rewrite.hpp"
#include "tools/inspector/switches.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstring>
#include <fstream>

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

trace::Specialization constants_of(const VkSpecializationInfo* info) {
    trace::Specialization constants;
    if (info != nullptr) {
        for (const auto& entry : items(info->pMapEntries, info->mapEntryCount)) {
            const Range bytes =
                Range{0, info->dataSize}.part(entry.offset, std::min(entry.size, sizeof(uint64_t)));
            auto& words = constants[entry.constantID] = trace::Words(bytes.size() > 4 ? 2 : 1);
            std::memcpy(words.data(), static_cast<const char*>(info->pData) + bytes.begin,
                        bytes.size());
        }
    }
    return constants;
}

shader::Formulas formulas_of(const trace::Words& words,
                             const VkPipelineShaderStageCreateInfo& stage) {
    std::map<uint32_t, uint32_t> low_words;
    for (const auto& [id, bits] : constants_of(stage.pSpecializationInfo)) {
        low_words[id] = bits[0];
    }
    return shader::read_formulas(words, stage.pName != nullptr ? stage.pName : "", low_words,
                                 stage.stage == VK_SHADER_STAGE_VERTEX_BIT ? SpvExecutionModelVertex
                                 : stage.stage == VK_SHADER_STAGE_FRAGMENT_BIT
                                     ? SpvExecutionModelFragment
                                     : SpvExecutionModelGLCompute);
}

void keep_copy(const trace::Words& spirv) {
    static std::atomic<int> count = 0;
    if (const char* const folder = std::getenv(rewritten_variable)) {
        std::ofstream{fmt::format("{}/{}.spv", folder, ++count), std::ios::binary}.write(
            reinterpret_cast<const char*>(spirv.data()),
            static_cast<std::streamsize>(spirv.size() * 4));
    }
}

// Returns the rewritten module, or null with the reason in the pipeline.
VkShaderModule make_traced(VkDevice handle, const trace::Words& words, trace::Request request,
                           Pipeline& pipeline) {
    {
        const Locked device{handle};
        if (device->can_trace && !device->recorder) {
            device->recorder =
                trace::Recorder::make(device->physical_device, handle, device->can_borrow_pages);
        }
        if (!device->recorder) {
            pipeline.why_not_traced = "Shaders were not traced. That takes a device with buffer "
                                      "addresses, and 769 MiB of its host-visible memory.";
            return VK_NULL_HANDLE;
        }
        request.addresses = device->recorder->addresses();
        request.robustness = device->robustness;
    }
    try {
        trace::Rewritten rewritten = trace::rewrite(words, request);
        keep_copy(rewritten.spirv);
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = rewritten.spirv.size() * 4,
                                            .pCode = rewritten.spirv.data()};
        VkShaderModule made{};
        if (NEXT(vkCreateShaderModule, handle)(handle, &info, nullptr, &made) != VK_SUCCESS) {
            throw trace::Unfollowed{"did not fit in memory once it was rewritten"};
        }
        pipeline.plan = std::move(rewritten.plan);
        return made;
    } catch (const trace::Unfollowed& reason) {
        pipeline.why_not_traced =
            fmt::format("A shader was not traced, because it {}.", reason.what());
        return VK_NULL_HANDLE;
    }
}

VkResult create_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                          const VkComputePipelineCreateInfo* infos,
                          const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
    std::vector<VkComputePipelineCreateInfo> changed{infos, infos + count};
    std::vector<std::shared_ptr<Pipeline>> known;
    VkResult result = VK_SUCCESS;
    for (auto& info : changed) {
        VkPipelineShaderStageCreateInfo& stage = info.stage;
        const auto* inline_code = find_in_chain<VkShaderModuleCreateInfo>(
            stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        const bool is_inline = stage.module == VK_NULL_HANDLE && inline_code != nullptr;
        const auto words = is_inline ? words_of(*inline_code)
                                     : look_up(
                                           Locked { handle } -> modules, stage.module);
        const trace::Request request{stage.pName != nullptr ? stage.pName : "",
                                     constants_of(stage.pSpecializationInfo)};
        Pipeline& pipeline = *known.emplace_back(std::make_shared<Pipeline>());
        // No words at all come from a module that was refused, unless a cache is to find the shader.
        if (is_inline ? is_refused(*inline_code, "vkCreateComputePipelines")
                      : words.empty() && stage.pNext == nullptr) {
            result = VK_ERROR_INITIALIZATION_FAILED;
            continue;
        }
        pipeline.formulas = formulas_of(words, stage);
        if (pipeline.formulas.is_understood) {
            VkShaderModule traced = make_traced(handle, words, request, pipeline);
            stage.module = traced != VK_NULL_HANDLE ? traced : stage.module;
        }
    }
    if (result == VK_SUCCESS) {
        result = NEXT(vkCreateComputePipelines, handle)(handle, cache, count, changed.data(),
                                                        allocator, pipelines);
    } else {
        std::fill_n(pipelines, count, VK_NULL_HANDLE);
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (known[i]->plan) {
            NEXT(vkDestroyShaderModule, handle)(handle, changed[i].stage.module, nullptr);
        }
        if (pipelines[i] != VK_NULL_HANDLE) {
            Locked {
                handle
                } -> pipelines[pipelines[i]] = known[i];
        }
    }
    return result;
}

Pipeline describe_drawing(const Device& device, const VkGraphicsPipelineCreateInfo& info) {
    Pipeline pipeline;
    const auto* const input = info.pVertexInputState;
    const auto dynamic =
        info.pDynamicState != nullptr
            ? items(info.pDynamicState->pDynamicStates, info.pDynamicState->dynamicStateCount)
            : std::span<const VkDynamicState>{};
    bool is_followed =
        info.stageCount > 0 &&
        std::ranges::count(dynamic, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT) == 0 &&
        std::ranges::count(dynamic, VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE) == 0;
    for (const auto& stage : items(info.pStages, info.stageCount)) {
        const bool is_vertex = stage.stage == VK_SHADER_STAGE_VERTEX_BIT;
        const auto& formulas =
            pipeline.drawing_stages[is_vertex ? VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT
                                              : VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT] =
                formulas_of(look_up(device.modules, stage.module), stage);
        is_followed &=
            (is_vertex || stage.stage == VK_SHADER_STAGE_FRAGMENT_BIT) && formulas.is_understood &&
            !formulas.uses_images && !formulas.uses_addresses &&
            std::ranges::count(formulas.resources, true, &shader::Resource::is_written) == 0;
    }
    if (!is_followed || !pipeline.drawing_stages.contains(VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT) ||
        input == nullptr) {
        pipeline.why_not_traced =
            "A draw has more than a vertex and a fragment shader that only read, "
            "with fixed vertex input. Only validation looks at that.";
        return pipeline;
    }
    const auto bindings =
        items(input->pVertexBindingDescriptions, input->vertexBindingDescriptionCount);
    for (const auto& each :
         items(input->pVertexAttributeDescriptions, input->vertexAttributeDescriptionCount)) {
        const auto binding =
            std::ranges::find(bindings, each.binding, &VkVertexInputBindingDescription::binding);
        if (binding != bindings.end()) {
            VertexInput& fetch = pipeline.vertex_inputs[each.binding];
            fetch = {binding->stride,
                     fetch.bytes.joined({each.offset, each.offset + texel_size(each.format)}),
                     binding->inputRate == VK_VERTEX_INPUT_RATE_INSTANCE};
        }
    }
    return pipeline;
}

VkResult create_drawing_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                  const VkGraphicsPipelineCreateInfo* infos,
                                  const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
    const VkResult result =
        NEXT(vkCreateGraphicsPipelines, handle)(handle, cache, count, infos, allocator, pipelines);
    const Locked device{handle};
    for (uint32_t i = 0; i < count; ++i) {
        if (pipelines[i] != VK_NULL_HANDLE) {
            device->pipelines[pipelines[i]] =
                std::make_shared<Pipeline>(describe_drawing(*device, infos[i]));
        }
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
        HOOK(vkCreateGraphicsPipelines, create_drawing_pipelines),
        FORGETTING_HOOK(vkDestroyPipeline, pipelines),
    };
    return hooks;
}

} // namespace inspector::host
