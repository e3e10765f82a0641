#include "common/fence.hpp"

#include <fmt/format.h>

namespace vkw {

Handle<VkFence> create_fence(const Context& gpu) {
    const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    Handle<VkFence> fence{gpu.device, vkDestroyFence};
    VKW_CHECK(vkCreateFence(gpu.device, &info, nullptr, fence.put()));
    return fence;
}

bool is_signalled(const Context& gpu, VkFence fence) {
    const VkResult fence_status = vkGetFenceStatus(gpu.device, fence);
    if (fence_status == VK_NOT_READY) {
        return false;
    }
    VKW_CHECK(fence_status);
    return true;
}

void wait_and_reset(const Context& gpu, VkFence fence) {
    constexpr uint64_t one_second = 1'000'000'000;
    VkResult fence_wait = VK_TIMEOUT;
    // Giving up is not safe: nothing that the batch uses may be destroyed while it runs.
    while ((fence_wait = vkWaitForFences(gpu.device, 1, &fence, VK_TRUE, one_second)) ==
           VK_TIMEOUT) {
        fmt::print(stderr, "Still waiting for the GPU. Ctrl-C stops the program.\n");
    }
    VKW_CHECK(fence_wait);
    VKW_CHECK(vkResetFences(gpu.device, 1, &fence));
}

} // namespace vkw
