// Submitting, and the ways in which the CPU learns that a submission has finished.

#include "tools/inspector/chain.hpp"
#include "tools/inspector/log.hpp"

#include <array>

namespace inspector {
namespace {

void log_submit(VkQueue queue, Json recordings, VkFence fence) {
    log("vkQueueSubmit",
        {{"queue", id(queue)}, {"recordings", std::move(recordings)}, {"fence", id(fence)}});
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* batches, VkFence fence) {
    Json recordings = Json::array();
    for (const auto& batch : std::span{batches, count}) {
        for (VkCommandBuffer commands :
             std::span{batch.pCommandBuffers, batch.commandBufferCount}) {
            recordings.push_back(id(commands));
        }
    }
    log_submit(queue, std::move(recordings), fence);
    return NEXT(vkQueueSubmit, queue)(queue, count, batches, fence);
}

VkResult submit2(VkQueue queue, uint32_t count, const VkSubmitInfo2* batches, VkFence fence) {
    Json recordings = Json::array();
    for (const auto& batch : std::span{batches, count}) {
        for (const auto& info :
             std::span{batch.pCommandBufferInfos, batch.commandBufferInfoCount}) {
            recordings.push_back(id(info.commandBuffer));
        }
    }
    log_submit(queue, std::move(recordings), fence);
    return NEXT(vkQueueSubmit2, queue)(queue, count, batches, fence);
}

VkResult wait_queue_idle(VkQueue queue) {
    const VkResult result = NEXT(vkQueueWaitIdle, queue)(queue);
    log("vkQueueWaitIdle", {{"queue", id(queue)}});
    return result;
}

VkResult wait_device_idle(VkDevice device) {
    const VkResult result = NEXT(vkDeviceWaitIdle, device)(device);
    log("vkDeviceWaitIdle", Json::object());
    return result;
}

VkResult create_fence(VkDevice device, const VkFenceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkFence* fence) {
    return log_creation("vkCreateFence",
                        NEXT(vkCreateFence, device)(device, info, allocator, fence), fence,
                        {{"flags", info->flags}});
}

// Only a poll or a wait that succeeds is logged: the others teach the program nothing, and a
// busy loop makes millions of them.
VkResult poll_fence(VkDevice device, VkFence fence) {
    const VkResult result = NEXT(vkGetFenceStatus, device)(device, fence);
    if (result == VK_SUCCESS) {
        log("vkGetFenceStatus", {{"fences", ids(&fence, 1)}, {"all", true}});
    }
    return result;
}

VkResult wait_fences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                     uint64_t timeout) {
    const VkResult result = NEXT(vkWaitForFences, device)(device, count, fences, all, timeout);
    if (result == VK_SUCCESS) {
        log("vkWaitForFences", {{"fences", ids(fences, count)},
                                {"all", all == VK_TRUE || count == 1},
                                {"timeout", timeout}});
    }
    return result;
}

VkResult wait_semaphores(VkDevice device, const VkSemaphoreWaitInfo* info, uint64_t timeout) {
    const VkResult result = NEXT(vkWaitSemaphores, device)(device, info, timeout);
    if (result == VK_SUCCESS) {
        log("vkWaitSemaphores", Json::object());
    }
    return result;
}

} // namespace

std::span<const Hook> queue_hooks() {
    static const std::array hooks{
        HOOK(vkQueueSubmit, submit),
        HOOK(vkQueueSubmit2, submit2),
        HOOK(vkQueueWaitIdle, wait_queue_idle),
        HOOK(vkDeviceWaitIdle, wait_device_idle),
        HOOK(vkCreateFence, create_fence),
        HOOK(vkGetFenceStatus, poll_fence),
        HOOK(vkWaitForFences, wait_fences),
        HOOK(vkWaitSemaphores, wait_semaphores),
    };
    return hooks;
}

} // namespace inspector
