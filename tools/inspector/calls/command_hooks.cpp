// Binding and dispatching, and the switch that drops dispatches.

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/log.hpp"
#include "tools/inspector/switches.hpp"

#include <array>
#include <cstdlib>

namespace inspector::calls {
namespace {

VkResult begin(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
    log_command("vkBeginCommandBuffer", commands, {{"flags", info->flags}});
    return NEXT(vkBeginCommandBuffer, commands)(commands, info);
}

void bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
               uint32_t first, uint32_t count, const VkDescriptorSet* sets, uint32_t offset_count,
               const uint32_t* offsets) {
    log_command(
        point == VK_PIPELINE_BIND_POINT_COMPUTE ? "vkCmdBindDescriptorSets"
                                                : "vkCmdBindDrawingSets",
        commands,
        {{"first", first}, {"sets", ids(sets, count)}, {"offsets", values(offsets, offset_count)}});
    NEXT(vkCmdBindDescriptorSets, commands)
    (commands, point, layout, first, count, sets, offset_count, offsets);
}

void bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
    if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        log_command("vkCmdBindPipeline", commands, {{"pipeline", id(pipeline)}});
    }
    NEXT(vkCmdBindPipeline, commands)(commands, point, pipeline);
}

void push(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
          uint32_t offset, uint32_t size, const void* data) {
    log_command("vkCmdPushConstants", commands,
                {{"offset", offset}, {"bytes", values(static_cast<const uint8_t*>(data), size)}});
    NEXT(vkCmdPushConstants, commands)(commands, layout, stages, offset, size, data);
}

#ifdef VK_VERSION_1_4
void push2(VkCommandBuffer commands, const VkPushConstantsInfo* info) {
    log_command("vkCmdPushConstants", commands,
                {{"offset", info->offset},
                 {"bytes", values(static_cast<const uint8_t*>(info->pValues), info->size)}});
    NEXT(vkCmdPushConstants2, commands)(commands, info);
}

void bind_sets2(VkCommandBuffer commands, const VkBindDescriptorSetsInfo* info) {
    log_command("vkCmdBindDescriptorSets", commands,
                {{"first", info->firstSet},
                 {"sets", ids(info->pDescriptorSets, info->descriptorSetCount)},
                 {"offsets", values(info->pDynamicOffsets, info->dynamicOffsetCount)}});
    NEXT(vkCmdBindDescriptorSets2, commands)(commands, info);
}
#endif

void execute(VkCommandBuffer commands, uint32_t count, const VkCommandBuffer* secondaries) {
    log_command("vkCmdExecuteCommands", commands, {{"secondaries", ids(secondaries, count)}});
    NEXT(vkCmdExecuteCommands, commands)(commands, count, secondaries);
}

void bind_vertices(VkCommandBuffer commands, uint32_t first, uint32_t count,
                   const VkBuffer* buffers, const VkDeviceSize* offsets) {
    log_command("vkCmdBindVertexBuffers", commands, {{"buffers", ids(buffers, count)}});
    NEXT(vkCmdBindVertexBuffers, commands)(commands, first, count, buffers, offsets);
}

void bind_vertices2(VkCommandBuffer commands, uint32_t first, uint32_t count,
                    const VkBuffer* buffers, const VkDeviceSize* offsets, const VkDeviceSize* sizes,
                    const VkDeviceSize* strides) {
    log_command("vkCmdBindVertexBuffers", commands, {{"buffers", ids(buffers, count)}});
    NEXT(vkCmdBindVertexBuffers2, commands)
    (commands, first, count, buffers, offsets, sizes, strides);
}

// Logs a dispatch, and says whether it goes on to the driver.
bool admit_dispatch(VkCommandBuffer commands, Json groups, VkBuffer indirect = VK_NULL_HANDLE) {
    log_command("vkCmdDispatch", commands,
                {{"groups", std::move(groups)}, {"indirect", id(indirect)}});
    return std::getenv(drop_dispatches_variable) == nullptr;
}

void dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    if (admit_dispatch(commands, {x, y, z})) {
        NEXT(vkCmdDispatch, commands)(commands, x, y, z);
    }
}

void dispatch_base(VkCommandBuffer commands, uint32_t base_x, uint32_t base_y, uint32_t base_z,
                   uint32_t x, uint32_t y, uint32_t z) {
    if (admit_dispatch(commands, {x, y, z})) {
        NEXT(vkCmdDispatchBase, commands)(commands, base_x, base_y, base_z, x, y, z);
    }
}

void dispatch_indirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset) {
    if (admit_dispatch(commands, nullptr, buffer)) {
        NEXT(vkCmdDispatchIndirect, commands)(commands, buffer, offset);
    }
}

} // namespace

std::span<const Hook> command_hooks() {
    static const std::array hooks{
        HOOK(vkBeginCommandBuffer, begin),           HOOK(vkCmdBindPipeline, bind_pipeline),
        HOOK(vkCmdBindDescriptorSets, bind_sets),    HOOK(vkCmdPushConstants, push),
        HOOK(vkCmdBindVertexBuffers, bind_vertices), HOOK(vkCmdBindVertexBuffers2, bind_vertices2),
        HOOK(vkCmdExecuteCommands, execute),         HOOK(vkCmdDispatch, dispatch),
        HOOK(vkCmdDispatchBase, dispatch_base),      HOOK(vkCmdDispatchIndirect, dispatch_indirect),
#ifdef VK_VERSION_1_4
        HOOK(vkCmdBindDescriptorSets2, bind_sets2),  HOOK(vkCmdPushConstants2, push2),
#endif
    };
    return hooks;
}

} // namespace inspector::calls
