#include "common/swapchain.hpp"

#include <algorithm>

namespace vkw {
namespace {

SwapchainImage adopt(const Context& gpu, VkImage image, VkFormat format) {
    SwapchainImage adopted{image, {gpu.device, vkDestroyImageView}, create_semaphore(gpu)};
    const VkImageViewCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    VKW_CHECK(vkCreateImageView(gpu.device, &info, nullptr, adopted.view.put()));
    return adopted;
}

} // namespace

Handle<VkSemaphore> create_semaphore(const Context& gpu) {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    Handle<VkSemaphore> semaphore{gpu.device, vkDestroySemaphore};
    VKW_CHECK(vkCreateSemaphore(gpu.device, &info, nullptr, semaphore.put()));
    return semaphore;
}

VkSurfaceFormatKHR choose_format(const Context& gpu, VkSurfaceKHR surface) {
    const auto formats = enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR,
                                                       gpu.physical_device, surface);
    const auto plain = std::ranges::find_if(formats, [](VkSurfaceFormatKHR each) {
        return each.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
               (each.format == VK_FORMAT_B8G8R8A8_UNORM || each.format == VK_FORMAT_R8G8B8A8_UNORM);
    });
    return plain != formats.end() ? *plain : formats.at(0);
}

Swapchain create_swapchain(const Context& gpu, VkSurfaceKHR surface, VkExtent3D wanted,
                           VkSwapchainKHR old) {
    VkSurfaceCapabilitiesKHR can{};
    VKW_CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu.physical_device, surface, &can));
    const VkExtent2D extent{
        std::clamp(wanted.width, can.minImageExtent.width, can.maxImageExtent.width),
        std::clamp(wanted.height, can.minImageExtent.height, can.maxImageExtent.height)};
    Swapchain swapchain{{gpu.device, vkDestroySwapchainKHR}, {extent.width, extent.height, 1}, {}};
    if (extent.width == 0 || extent.height == 0) {
        return swapchain;
    }
    // [swapchain]
    const VkSurfaceFormatKHR format = choose_format(gpu, surface);
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface,
        .minImageCount = can.minImageCount + (can.minImageCount == can.maxImageCount ? 0 : 1),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = can.currentTransform,
        // The lowest bit that the surface has, which is OPAQUE if it has that.
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(can.supportedCompositeAlpha &
                                                                   -can.supportedCompositeAlpha),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = old,
    };
    VKW_CHECK(vkCreateSwapchainKHR(gpu.device, &info, nullptr, swapchain.handle.put()));
    // [swapchain]
    for (VkImage image :
         enumerate<VkImage>(vkGetSwapchainImagesKHR, gpu.device, swapchain.handle)) {
        swapchain.images.push_back(adopt(gpu, image, format.format));
    }
    return swapchain;
}

} // namespace vkw
