// Recording commands, and the switch that drops dispatches.

#include "tools/inspector/chain.hpp"
#include "tools/inspector/log.hpp"
#include "tools/inspector/switches.hpp"

#include <array>
#include <cstdlib>

namespace inspector {
namespace {

void log_command(const char* call, VkCommandBuffer commands, Json fields = Json::object()) {
    fields["commands"] = id(commands);
    log(call, std::move(fields));
}

VkResult begin(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
    log_command("vkBeginCommandBuffer", commands, {{"flags", info->flags}});
    return NEXT(vkBeginCommandBuffer, commands)(commands, info);
}

void bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
               uint32_t first, uint32_t count, const VkDescriptorSet* sets, uint32_t offset_count,
               const uint32_t* offsets) {
    log_command("vkCmdBindDescriptorSets", commands, {{"sets", ids(sets, count)}});
    NEXT(vkCmdBindDescriptorSets, commands)
    (commands, point, layout, first, count, sets, offset_count, offsets);
}

void execute(VkCommandBuffer commands, uint32_t count, const VkCommandBuffer* secondaries) {
    log_command("vkCmdExecuteCommands", commands, {{"secondaries", ids(secondaries, count)}});
    NEXT(vkCmdExecuteCommands, commands)(commands, count, secondaries);
}

// Logs a dispatch, and says whether it goes on to the driver.
bool admit_dispatch(VkCommandBuffer commands, Json groups) {
    log_command("vkCmdDispatch", commands, {{"groups", std::move(groups)}});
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
    if (admit_dispatch(commands, nullptr)) {
        NEXT(vkCmdDispatchIndirect, commands)(commands, buffer, offset);
    }
}

void copy_buffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                 const VkBufferCopy* regions) {
    log_command("vkCmdCopyBuffer", commands);
    NEXT(vkCmdCopyBuffer, commands)(commands, from, to, count, regions);
}

void copy_buffer2(VkCommandBuffer commands, const VkCopyBufferInfo2* info) {
    log_command("vkCmdCopyBuffer", commands);
    NEXT(vkCmdCopyBuffer2, commands)(commands, info);
}

// Classic and synchronization2 flags share their values, so one form in the log serves both.
template <typename Barrier>
void add_barrier(Json& barriers, const Barrier& barrier, uint64_t source, uint64_t destination) {
    Json entry{{"source_stages", source},
               {"source_access", barrier.srcAccessMask},
               {"destination_stages", destination},
               {"destination_access", barrier.dstAccessMask}};
    if constexpr (requires { barrier.buffer; }) {
        entry["range"] = {
            {"buffer", id(barrier.buffer)}, {"offset", barrier.offset}, {"range", barrier.size}};
    }
    barriers.push_back(std::move(entry));
}

void log_barriers(VkCommandBuffer commands, VkPipelineStageFlags source,
                  VkPipelineStageFlags destination, std::span<const VkMemoryBarrier> global,
                  std::span<const VkBufferMemoryBarrier> buffers) {
    Json barriers = Json::array();
    for (const auto& barrier : global) {
        add_barrier(barriers, barrier, source, destination);
    }
    for (const auto& barrier : buffers) {
        add_barrier(barriers, barrier, source, destination);
    }
    log_command("vkCmdPipelineBarrier", commands, {{"barriers", std::move(barriers)}});
}

void log_barriers(VkCommandBuffer commands, const VkDependencyInfo& info) {
    Json barriers = Json::array();
    for (const auto& barrier : std::span{info.pMemoryBarriers, info.memoryBarrierCount}) {
        add_barrier(barriers, barrier, barrier.srcStageMask, barrier.dstStageMask);
    }
    for (const auto& barrier :
         std::span{info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount}) {
        add_barrier(barriers, barrier, barrier.srcStageMask, barrier.dstStageMask);
    }
    log_command("vkCmdPipelineBarrier", commands, {{"barriers", std::move(barriers)}});
}

void barrier(VkCommandBuffer commands, VkPipelineStageFlags source,
             VkPipelineStageFlags destination, VkDependencyFlags flags, uint32_t global_count,
             const VkMemoryBarrier* global, uint32_t buffer_count,
             const VkBufferMemoryBarrier* buffers, uint32_t image_count,
             const VkImageMemoryBarrier* images) {
    log_barriers(commands, source, destination, {global, global_count}, {buffers, buffer_count});
    NEXT(vkCmdPipelineBarrier, commands)
    (commands, source, destination, flags, global_count, global, buffer_count, buffers, image_count,
     images);
}

void barrier2(VkCommandBuffer commands, const VkDependencyInfo* info) {
    log_barriers(commands, *info);
    NEXT(vkCmdPipelineBarrier2, commands)(commands, info);
}

void wait_events(VkCommandBuffer commands, uint32_t event_count, const VkEvent* events,
                 VkPipelineStageFlags source, VkPipelineStageFlags destination,
                 uint32_t global_count, const VkMemoryBarrier* global, uint32_t buffer_count,
                 const VkBufferMemoryBarrier* buffers, uint32_t image_count,
                 const VkImageMemoryBarrier* images) {
    log_barriers(commands, source, destination, {global, global_count}, {buffers, buffer_count});
    NEXT(vkCmdWaitEvents, commands)
    (commands, event_count, events, source, destination, global_count, global, buffer_count,
     buffers, image_count, images);
}

void wait_events2(VkCommandBuffer commands, uint32_t count, const VkEvent* events,
                  const VkDependencyInfo* infos) {
    for (const auto& info : std::span{infos, count}) {
        log_barriers(commands, info);
    }
    NEXT(vkCmdWaitEvents2, commands)(commands, count, events, infos);
}

} // namespace

std::span<const Hook> command_hooks() {
    static const std::array hooks{
        HOOK(vkBeginCommandBuffer, begin),      HOOK(vkCmdBindDescriptorSets, bind_sets),
        HOOK(vkCmdExecuteCommands, execute),    HOOK(vkCmdDispatch, dispatch),
        HOOK(vkCmdDispatchBase, dispatch_base), HOOK(vkCmdDispatchIndirect, dispatch_indirect),
        HOOK(vkCmdCopyBuffer, copy_buffer),     HOOK(vkCmdCopyBuffer2, copy_buffer2),
        HOOK(vkCmdPipelineBarrier, barrier),    HOOK(vkCmdPipelineBarrier2, barrier2),
        HOOK(vkCmdWaitEvents, wait_events),     HOOK(vkCmdWaitEvents2, wait_events2),
    };
    return hooks;
}

} // namespace inspector
