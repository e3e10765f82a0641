// Barriers and events, in each of their spellings. Waiting for an event counts as a barrier at that
// place, which is generous. Validation judges where the event was set.

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/report.hpp"

namespace inspector::host {
namespace {

template <typename Info>
void add_barrier(const Device& device, const Info& info, Stages source, Stages destination,
                 std::vector<Barrier>& barriers) {
    Barrier barrier{source, destination, info.srcAccessMask, info.dstAccessMask};
    if constexpr (requires { info.srcQueueFamilyIndex; }) {
        barrier.from_family = info.srcQueueFamilyIndex;
        barrier.to_family = info.dstQueueFamilyIndex;
    }
    if constexpr (requires { info.buffer; }) {
        const auto buffer = look_up(device.buffers, info.buffer);
        barrier.buffer = buffer ? buffer : std::make_shared<Buffer>();
        barrier.range = barrier.buffer->range.part(info.offset, info.size);
    } else if constexpr (requires { info.image; }) {
        if (const auto image = look_up(device.images, info.image)) {
            barrier.buffer = image;
            barrier.changes_layout = info.oldLayout != info.newLayout;
            barrier.discards =
                barrier.changes_layout && info.oldLayout == VK_IMAGE_LAYOUT_UNDEFINED;
            for (const Range level : image->ranges_of(info.subresourceRange)) {
                barrier.range = level;
                barriers.push_back(barrier);
            }
            return;
        }
        barrier.is_for_an_image = true;
    }
    barriers.push_back(barrier);
}

void record_barriers(Device& device, VkCommandBuffer commands, std::vector<Barrier> barriers) {
    record(device, commands,
           [barriers = std::move(barriers)](Execution& execution) { execution.meet(barriers); });
}

template <typename... Infos>
void record_classic(VkCommandBuffer commands, Stages source, Stages destination,
                    std::span<const Infos>... lists) {
    const Locked device{commands};
    // A classic call orders its stages even if it lists no barrier.
    std::vector<Barrier> barriers{{source, destination, 0, 0, true}};
    const auto add = [&](auto list) {
        for (const auto& info : list) {
            add_barrier(*device, info, source, destination, barriers);
        }
    };
    (add(lists), ...);
    record_barriers(*device, commands, std::move(barriers));
}

// Returns all of its source stages.
Stages record_dependency(VkCommandBuffer commands, const VkDependencyInfo& dependency) {
    const Locked device{commands};
    std::vector<Barrier> barriers;
    Stages sources = 0;
    const auto add = [&](auto list) {
        for (const auto& info : list) {
            add_barrier(*device, info, info.srcStageMask, info.dstStageMask, barriers);
            sources |= info.srcStageMask;
        }
    };
    add(items(dependency.pMemoryBarriers, dependency.memoryBarrierCount));
    add(items(dependency.pBufferMemoryBarriers, dependency.bufferMemoryBarrierCount));
    add(items(dependency.pImageMemoryBarriers, dependency.imageMemoryBarrierCount));
    record_barriers(*device, commands, std::move(barriers));
    return sources;
}

void barrier(VkCommandBuffer commands, VkPipelineStageFlags source,
             VkPipelineStageFlags destination, VkDependencyFlags flags, uint32_t global_count,
             const VkMemoryBarrier* global, uint32_t buffer_count,
             const VkBufferMemoryBarrier* buffers, uint32_t image_count,
             const VkImageMemoryBarrier* images) {
    record_classic(commands, source, destination, items(global, global_count),
                   items(buffers, buffer_count), items(images, image_count));
    NEXT(vkCmdPipelineBarrier, commands)
    (commands, source, destination, flags, global_count, global, buffer_count, buffers, image_count,
     images);
}

void barrier2(VkCommandBuffer commands, const VkDependencyInfo* info) {
    record_dependency(commands, *info);
    NEXT(vkCmdPipelineBarrier2, commands)(commands, info);
}

void record_set_event(VkCommandBuffer commands, VkEvent event) {
    const Locked device{commands};
    recording_of(*device, commands).events_set.insert(event);
    record(*device, commands, [event](Execution& execution) { execution.set_event(event); });
}

void note_awaited(VkCommandBuffer commands, VkEvent event, Stages sources) {
    report(events_or_images, "", "vkCmdWaitEvents");
    const Locked device{commands};
    Recording& recording = recording_of(*device, commands);
    if ((sources & VK_PIPELINE_STAGE_2_HOST_BIT) != 0 && !recording.events_set.contains(event)) {
        recording.events_from_the_host.push_back(event);
    }
}

void wait_events(VkCommandBuffer commands, uint32_t event_count, const VkEvent* events,
                 VkPipelineStageFlags source, VkPipelineStageFlags destination,
                 uint32_t global_count, const VkMemoryBarrier* global, uint32_t buffer_count,
                 const VkBufferMemoryBarrier* buffers, uint32_t image_count,
                 const VkImageMemoryBarrier* images) {
    record_classic(commands, source, destination, items(global, global_count),
                   items(buffers, buffer_count), items(images, image_count));
    for (VkEvent event : items(events, event_count)) {
        note_awaited(commands, event, source);
    }
    NEXT(vkCmdWaitEvents, commands)
    (commands, event_count, events, source, destination, global_count, global, buffer_count,
     buffers, image_count, images);
}

void wait_events2(VkCommandBuffer commands, uint32_t count, const VkEvent* events,
                  const VkDependencyInfo* infos) {
    for (uint32_t i = 0; i < count; ++i) {
        note_awaited(commands, events[i], record_dependency(commands, infos[i]));
    }
    NEXT(vkCmdWaitEvents2, commands)(commands, count, events, infos);
}

} // namespace

#define SET_EVENT_HOOK(name)                                                                       \
    HOOK(name, [](VkCommandBuffer commands, VkEvent event, auto source) {                          \
        record_set_event(commands, event);                                                         \
        NEXT(name, commands)(commands, event, source);                                             \
    })

std::span<const Hook> barrier_hooks() {
    static const std::array hooks{
        HOOK(vkCmdPipelineBarrier, barrier), HOOK(vkCmdPipelineBarrier2, barrier2),
        HOOK(vkCmdWaitEvents, wait_events),  HOOK(vkCmdWaitEvents2, wait_events2),
        SET_EVENT_HOOK(vkCmdSetEvent),       SET_EVENT_HOOK(vkCmdSetEvent2),
    };
    return hooks;
}

} // namespace inspector::host
