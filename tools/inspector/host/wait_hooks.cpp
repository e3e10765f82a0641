// Fences, semaphores and events: the ways in which the CPU learns that a batch has finished.

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/report.hpp"

namespace inspector::host {
namespace {

// A wait for any of several tells only what is true whichever it was. Null is one not signalled.
void learn_from(Device& device, const std::vector<const Clock*>& clocks, bool waited_for_all) {
    std::optional<Clock> known;
    for (const Clock* clock : clocks) {
        if (clock == nullptr) {
            continue;
        }
        if (!known) {
            known = *clock;
        } else if (waited_for_all) {
            known->catch_up_with(*clock);
        } else {
            known->keep_common_with(*clock);
        }
    }
    learn(device, known.value_or(Clock{}));
}

VkResult learn_from_fences(VkResult result, VkDevice handle, std::span<const VkFence> fences,
                           bool waited_for_all) {
    if (result == VK_SUCCESS) {
        const Locked device{handle};
        std::vector<const Clock*> clocks;
        for (VkFence fence : fences) {
            clocks.push_back(device->fences.contains(fence) ? &device->fences[fence] : nullptr);
        }
        learn_from(*device, clocks, waited_for_all);
    }
    return result;
}

VkResult create_fence(VkDevice handle, const VkFenceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkFence* fence) {
    const VkResult result = NEXT(vkCreateFence, handle)(handle, info, allocator, fence);
    if (result == VK_SUCCESS && (info->flags & VK_FENCE_CREATE_SIGNALED_BIT) != 0) {
        Locked {
            handle
            } -> fences[*fence] = {};
    }
    return result;
}

VkResult reset_fences(VkDevice handle, uint32_t count, const VkFence* fences) {
    for (VkFence fence : items(fences, count)) {
        Locked {
            handle
            } -> fences.erase(fence);
    }
    return NEXT(vkResetFences, handle)(handle, count, fences);
}

VkResult wait_fences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                     uint64_t timeout) {
    return learn_from_fences(NEXT(vkWaitForFences, device)(device, count, fences, all, timeout),
                             device, items(fences, count), all != VK_FALSE);
}

VkResult poll_fence(VkDevice device, VkFence fence) {
    return learn_from_fences(NEXT(vkGetFenceStatus, device)(device, fence), device, {&fence, 1},
                             true);
}

VkResult create_semaphore(VkDevice handle, const VkSemaphoreCreateInfo* info,
                          const VkAllocationCallbacks* allocator, VkSemaphore* semaphore) {
    const VkResult result = NEXT(vkCreateSemaphore, handle)(handle, info, allocator, semaphore);
    const auto* type = find_in_chain<VkSemaphoreTypeCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO);
    if (result == VK_SUCCESS && type != nullptr &&
        type->semaphoreType == VK_SEMAPHORE_TYPE_TIMELINE) {
        Locked {
            handle
            } -> semaphores[*semaphore] = {true, {{type->initialValue, Clock{}}}};
    }
    return result;
}

VkResult signal_semaphore(VkDevice handle, const VkSemaphoreSignalInfo* info) {
    const Locked device{handle};
    const VkResult result = NEXT(vkSignalSemaphore, handle)(handle, info);
    device->semaphores[info->semaphore].signals[info->value] = device->finished;
    return std::min(result, run_ready_batches(*device));
}

VkResult wait_semaphores(VkDevice handle, const VkSemaphoreWaitInfo* info, uint64_t timeout) {
    const VkResult result = NEXT(vkWaitSemaphores, handle)(handle, info, timeout);
    if (result == VK_SUCCESS) {
        const Locked device{handle};
        std::vector<const Clock*> clocks;
        for (uint32_t i = 0; i < info->semaphoreCount; ++i) {
            clocks.push_back(device->semaphores[info->pSemaphores[i]].clock_at(info->pValues[i]));
        }
        learn_from(*device, clocks, (info->flags & VK_SEMAPHORE_WAIT_ANY_BIT) == 0);
    }
    return result;
}

VkResult poll_semaphore(VkDevice handle, VkSemaphore semaphore, uint64_t* value) {
    const Locked device{handle};
    const VkResult result = NEXT(vkGetSemaphoreCounterValue, handle)(handle, semaphore, value);
    if (result == VK_SUCCESS) {
        learn_from(*device, {device->semaphores[semaphore].clock_at(*value)}, true);
    }
    return result;
}

VkResult set_event(VkDevice handle, VkEvent event) {
    const Locked device{handle};
    device->events.erase(event);
    const VkResult result = NEXT(vkSetEvent, handle)(handle, event);
    return std::min(result, run_ready_batches(*device));
}

// Taken for the end of the batch that set the event.
VkResult poll_event(VkDevice handle, VkEvent event) {
    const Locked device{handle};
    const VkResult result = NEXT(vkGetEventStatus, handle)(handle, event);
    if (result == VK_EVENT_SET) {
        if (device->events_in_mid_batch.contains(event) && !device->in_use.empty()) {
            report_not_checked(
                "The CPU polls an event that is set in the middle of a batch. Whether it "
                "then used what the later commands use was not followed.");
        }
        learn(*device, look_up(device->events, event));
    }
    return result;
}

// The specification does not quite promise this, but it gives no other way to end a present.
void take_presents_for_done(Device& device) {
    for (auto& [handle, semaphore] : device.semaphores) {
        semaphore.presents.reset();
    }
}

VkResult wait_queue_idle(VkQueue handle) {
    Locked device{handle};
    const Queue& queue = device->queues[handle];
    device.wait_until([&] { return queue.held.empty(); });
    learn(*device, queue.clock);
    take_presents_for_done(*device);
    return NEXT(vkQueueWaitIdle, handle)(handle);
}

VkResult wait_device_idle(VkDevice handle) {
    Locked device{handle};
    device.wait_until([&] {
        return std::ranges::all_of(device->queues,
                                   [](const auto& each) { return each.second.held.empty(); });
    });
    for (const auto& [queue_handle, queue] : device->queues) {
        learn(*device, queue.clock);
    }
    take_presents_for_done(*device);
    return NEXT(vkDeviceWaitIdle, handle)(handle);
}

} // namespace

std::span<const Hook> wait_hooks() {
    static const std::array hooks{
        HOOK(vkCreateFence, create_fence),
        FORGETTING_HOOK(vkDestroyFence, fences),
        HOOK(vkResetFences, reset_fences),
        HOOK(vkWaitForFences, wait_fences),
        HOOK(vkGetFenceStatus, poll_fence),
        HOOK(vkCreateSemaphore, create_semaphore),
        FORGETTING_HOOK(vkDestroySemaphore, semaphores),
        HOOK(vkSignalSemaphore, signal_semaphore),
        HOOK(vkWaitSemaphores, wait_semaphores),
        HOOK(vkGetSemaphoreCounterValue, poll_semaphore),
        FORGETTING_HOOK(vkDestroyEvent, events),
        HOOK(vkSetEvent, set_event),
        HOOK(vkGetEventStatus, poll_event),
        HOOK(vkQueueWaitIdle, wait_queue_idle),
        HOOK(vkDeviceWaitIdle, wait_device_idle),
    };
    return hooks;
}

} // namespace inspector::host
