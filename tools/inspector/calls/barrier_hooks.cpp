// Barriers, in each of their spellings.

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/log.hpp"

#include <algorithm>
#include <array>

namespace inspector::calls {
namespace {

// Whether a barrier is strong enough is the host stage's business. A check asks what it covers.
template <typename Global>
void log_barriers(VkCommandBuffer commands, const Global* global, uint32_t global_count,
                  uint32_t buffer_count) {
    const auto has_source = [](const Global& barrier) { return barrier.srcAccessMask != 0; };
    // A classic call orders its stages even if it lists no barrier.
    if (std::is_same_v<Global, VkMemoryBarrier> || global_count > 0 || buffer_count > 0) {
        log_command(
            "vkCmdPipelineBarrier", commands,
            {{"covers_all_memory", std::any_of(global, global + global_count, has_source)}});
    }
}

void log_barriers(VkCommandBuffer commands, const VkDependencyInfo& info) {
    log_barriers(commands, info.pMemoryBarriers, info.memoryBarrierCount,
                 info.bufferMemoryBarrierCount);
}

void barrier(VkCommandBuffer commands, VkPipelineStageFlags source,
             VkPipelineStageFlags destination, VkDependencyFlags flags, uint32_t global_count,
             const VkMemoryBarrier* global, uint32_t buffer_count,
             const VkBufferMemoryBarrier* buffers, uint32_t image_count,
             const VkImageMemoryBarrier* images) {
    log_barriers(commands, global, global_count, buffer_count);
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
    log_barriers(commands, global, global_count, buffer_count);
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
