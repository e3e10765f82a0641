// Barriers, in each of their spellings.

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/log.hpp"

#include <array>

namespace inspector::calls {
namespace {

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
    // A classic call orders its stages even if it lists no barrier.
    Json barriers = Json::array();
    add_barrier(barriers, VkMemoryBarrier{}, source, destination);
    barriers[0]["is_execution_only"] = true;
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

std::span<const Hook> barrier_hooks() {
    static const std::array hooks{
        HOOK(vkCmdPipelineBarrier, barrier),
        HOOK(vkCmdPipelineBarrier2, barrier2),
        HOOK(vkCmdWaitEvents, wait_events),
        HOOK(vkCmdWaitEvents2, wait_events2),
    };
    return hooks;
}

} // namespace inspector::calls
