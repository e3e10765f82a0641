// A swapchain that hands out its images in an awkward order. Lavapipe gives the same one every time,
// which forgives a program that confuses an image's index with its frame's.

#include "tools/inspector/strict/stage.hpp"

#include <array>
#include <deque>

// Their real types need each window system's headers. A pointer or a number passes through as well.
// NOLINTBEGIN(readability-identifier-naming)
using PFN_vkGetPhysicalDeviceXcbPresentationSupportKHR = VkBool32 (*)(VkPhysicalDevice, uint32_t,
                                                                      void*, uint32_t);
using PFN_vkGetPhysicalDeviceXlibPresentationSupportKHR = VkBool32 (*)(VkPhysicalDevice, uint32_t,
                                                                       void*, unsigned long);
using PFN_vkGetPhysicalDeviceWaylandPresentationSupportKHR = VkBool32 (*)(VkPhysicalDevice,
                                                                          uint32_t, void*);
// NOLINTEND(readability-identifier-naming)

namespace inspector::strict {
namespace {

constexpr uint32_t extra_images = 3;

struct Swapchain {
    uint32_t spare = 0;         // How many images the program does not know that it has.
    std::deque<uint32_t> ready; // Acquired from the driver, and not yet handed out.
    uint64_t turns = 0;
};

VkResult can_present(VkPhysicalDevice device, uint32_t family, VkSurfaceKHR surface,
                     VkBool32* supported) {
    const VkResult result = NEXT(vkGetPhysicalDeviceSurfaceSupportKHR,
                                 device)(device, real_family(device), surface, supported);
    *supported = family == graphics_family ? *supported : VK_FALSE;
    return result;
}

// It changes nothing. But only a function with a hook is known to lead below this layer.
VkResult get_capabilities(VkPhysicalDevice device, VkSurfaceKHR surface,
                          VkSurfaceCapabilitiesKHR* can) {
    return NEXT(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, device)(device, surface, can);
}

VkResult create_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* allocator, VkSwapchainKHR* swapchain) {
    VkSurfaceCapabilitiesKHR surface{};
    get_capabilities(physical_device_of(device), info->surface, &surface);
    VkSwapchainCreateInfoKHR real = for_one_family(*info);
    const bool has_room =
        info->presentMode <= VK_PRESENT_MODE_FIFO_RELAXED_KHR &&
        (surface.maxImageCount == 0 || info->minImageCount + extra_images <= surface.maxImageCount);
    real.minImageCount += has_room ? extra_images : 0;
    const VkResult result = NEXT(vkCreateSwapchainKHR, device)(device, &real, allocator, swapchain);
    if (result == VK_SUCCESS) {
        state_of<Swapchain>(*swapchain) = {.spare = real.minImageCount - info->minImageCount};
    }
    return result;
}

VkResult acquire_one_more(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout) {
    const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence{};
    VkResult result = NEXT(vkCreateFence, device)(device, &info, nullptr, &fence);
    uint32_t index = 0;
    if (result == VK_SUCCESS) {
        result = NEXT(vkAcquireNextImageKHR, device)(device, swapchain, timeout, {}, fence, &index);
    }
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        NEXT(vkWaitForFences, device)(device, 1, &fence, VK_TRUE, UINT64_MAX);
        state_of<Swapchain>(swapchain).ready.push_back(index);
    }
    NEXT(vkDestroyFence, device)(device, fence, nullptr);
    return result;
}

VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout, VkSemaphore semaphore,
                 VkFence fence, uint32_t* index) {
    auto& state = state_of<Swapchain>(swapchain);
    VkResult result = VK_SUCCESS;
    while (result == VK_SUCCESS && state.ready.size() <= state.spare) {
        result = acquire_one_more(device, swapchain, state.ready.empty() ? timeout : 0);
    }
    if (result < VK_SUCCESS || state.ready.empty()) {
        return result;
    }
    // Mostly the one that has waited longest, but not so regularly that a count could guess it.
    const auto chosen = ++state.turns % 5 == 0 ? state.ready.end() - 1 : state.ready.begin();
    *index = *chosen;
    state.ready.erase(chosen);
    const VkResult signalled = signal_now(device, semaphore, fence);
    return signalled != VK_SUCCESS || result != VK_SUBOPTIMAL_KHR ? signalled : result;
}

VkResult acquire2(VkDevice device, const VkAcquireNextImageInfoKHR* info, uint32_t* index) {
    return acquire(device, info->swapchain, info->timeout, info->semaphore, info->fence, index);
}

} // namespace

#define PRESENTATION_SUPPORT_HOOK(name)                                                            \
    HOOK(name, [](VkPhysicalDevice device, uint32_t family, auto... display) {                     \
        return family == graphics_family                                                           \
                   ? NEXT(name, device)(device, real_family(device), display...)                   \
                   : VK_FALSE;                                                                     \
    })

std::span<const Hook> swapchain_hooks() {
    static const std::array hooks{
        HOOK(vkGetPhysicalDeviceSurfaceSupportKHR, can_present),
        PRESENTATION_SUPPORT_HOOK(vkGetPhysicalDeviceXcbPresentationSupportKHR),
        PRESENTATION_SUPPORT_HOOK(vkGetPhysicalDeviceXlibPresentationSupportKHR),
        PRESENTATION_SUPPORT_HOOK(vkGetPhysicalDeviceWaylandPresentationSupportKHR),
        HOOK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, get_capabilities),
        HOOK(vkCreateSwapchainKHR, create_swapchain),
        HOOK(vkAcquireNextImageKHR, acquire),
        HOOK(vkAcquireNextImage2KHR, acquire2),
    };
    return hooks;
}

} // namespace inspector::strict
