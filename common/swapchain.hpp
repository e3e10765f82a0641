/// \file
/// The images that a window shows. Plumbing, explained in \ref primer.
#pragma once

#include "common/context.hpp"

namespace vkw {

/// One of a swapchain's images, with what belongs to it.
struct SwapchainImage {
    VkImage handle{};          ///< The swapchain owns it.
    Handle<VkImageView> view;  ///< To draw into.
    Handle<VkSemaphore> drawn; ///< Its present waits for this.
};

/// A swapchain of one size.
struct Swapchain {
    Handle<VkSwapchainKHR> handle;      ///< The swapchain itself.
    VkExtent3D extent{};                ///< Of each image.
    std::vector<SwapchainImage> images; ///< By the index that acquiring gives.
};

/// A binary semaphore, not signalled.
Handle<VkSemaphore> create_semaphore(const Context& gpu);

/// The format in which to draw to this surface: `UNORM` bytes, if it has that.
VkSurfaceFormatKHR choose_format(const Context& gpu, VkSurfaceKHR surface);

/// A swapchain of the window's size, which is `wanted` if the surface does not say. It has no images
/// if that size is nothing. `old`, if any, is the one that it replaces.
Swapchain create_swapchain(const Context& gpu, VkSurfaceKHR surface, VkExtent3D wanted,
                           VkSwapchainKHR old);

} // namespace vkw
