// A swapchain's images. The screen is one more queue, which is reading each until it is acquired.

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/host/hazards.hpp"
#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

constexpr std::size_t screens_queue = 63;

VkResult create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* allocator, VkSwapchainKHR* made) {
    const VkResult result = NEXT(vkCreateSwapchainKHR, handle)(handle, info, allocator, made);
    if (result != VK_SUCCESS) {
        return result;
    }
    const auto get_images = NEXT(vkGetSwapchainImagesKHR, handle);
    uint32_t count = 0;
    get_images(handle, *made, &count, nullptr);
    const Locked device{handle};
    std::vector<VkImage>& images = device->swapchains[*made] = std::vector<VkImage>(count);
    get_images(handle, *made, &count, images.data());
    const VkImageCreateInfo each{.format = info->imageFormat,
                                 .extent{info->imageExtent.width, info->imageExtent.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = info->imageArrayLayers,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = info->imageUsage,
                                 .sharingMode = info->imageSharingMode};
    for (uint32_t i = 0; i < count; ++i) {
        if (const auto image = follow_image(each, fmt::format("swapchain image {}", i))) {
            image->memory->freshness = {image->size, {}};
            device->images[images[i]] = image;
        }
    }
    return result;
}

void destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                       const VkAllocationCallbacks* allocator) {
    const Locked device{handle};
    for (VkImage image : look_up(device->swapchains, swapchain)) {
        device->images.erase(image);
    }
    device->swapchains.erase(swapchain);
    NEXT(vkDestroySwapchainKHR, handle)(handle, swapchain, allocator);
}

std::shared_ptr<Image> image_in(const Device& device, VkSwapchainKHR swapchain, uint32_t index) {
    const auto images = look_up(device.swapchains, swapchain);
    return index < images.size() ? look_up(device.images, images[index]) : nullptr;
}

VkResult note_acquired(VkResult result, VkDevice handle, const VkAcquireNextImageInfoKHR& info,
                       const uint32_t* index) {
    const Locked device{handle};
    const bool has_one = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    const auto image = has_one ? image_in(*device, info.swapchain, *index) : nullptr;
    if (!image) {
        return result;
    }
    Use shown = use_of(image, 0, VK_WHOLE_SIZE, false, 0, any_access);
    shown.command = "the screen, until vkAcquireNextImageKHR signals";
    shown.moment = {screens_queue, ++device->acquisitions};
    shown.is_the_screens = true;
    image->memory->unfinished.erase(image->range);
    add_unfinished(std::make_shared<Use>(shown));
    device->in_use.insert(image->memory);

    Clock clock;
    clock.pass(shown.moment);
    for (auto& [semaphore_handle, semaphore] : device->semaphores) {
        if (semaphore.presents.lock() == image) {
            semaphore.presents.reset();
        }
    }
    if (info.semaphore != VK_NULL_HANDLE) {
        device->semaphores[info.semaphore].signals[0] = clock;
        device->semaphores[info.semaphore].scopes.clear();
    }
    if (info.fence != VK_NULL_HANDLE) {
        device->fences[info.fence] = clock;
    }
    return result;
}

VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout, VkSemaphore semaphore,
                 VkFence fence, uint32_t* index) {
    return note_acquired(
        NEXT(vkAcquireNextImageKHR, device)(device, swapchain, timeout, semaphore, fence, index),
        device, {.swapchain = swapchain, .semaphore = semaphore, .fence = fence}, index);
}

VkResult acquire2(VkDevice device, const VkAcquireNextImageInfoKHR* info, uint32_t* index) {
    return note_acquired(NEXT(vkAcquireNextImage2KHR, device)(device, info, index), device, *info,
                         index);
}

void require_finished(const Image& image, const Clock& awaited) {
    for_each_unfinished(*image.memory, [&](Range, const Past& past) {
        if (past.use().is_write && !awaited.has_passed(past.use().moment)) {
            report(
                "presented-too-soon", "",
                fmt::format("vkQueuePresentKHR shows {}, which is written by {}. It waits for no "
                            "semaphore that this submission signals.",
                            image.name, describe(past.use())));
        }
    });
}

// The lock also keeps another thread from running a held batch on this queue meanwhile.
VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
    constexpr auto present_fences =
        static_cast<VkStructureType>(1'000'275'001); // Newer than some headers.
    const Locked device{queue};
    const bool is_any_held = std::ranges::any_of(
        device->queues, [](const auto& each) { return !each.second.held.empty(); });
    for (uint32_t i = 0; i < info->swapchainCount && !is_any_held; ++i) {
        const auto image = image_in(*device, info->pSwapchains[i], info->pImageIndices[i]);
        Clock awaited = device->finished;
        for (VkSemaphore handle : items(info->pWaitSemaphores, info->waitSemaphoreCount)) {
            Semaphore& semaphore = device->semaphores[handle];
            awaited.catch_up_with(semaphore.signals[0]);
            if (find_in_chain<VkBaseInStructure>(info->pNext, present_fences) == nullptr) {
                semaphore.presents = image;
            }
        }
        if (image) {
            require_finished(*image, awaited);
        }
    }
    return NEXT(vkQueuePresentKHR, queue)(queue, info);
}

} // namespace

std::span<const Hook> swapchain_hooks() {
    static const std::array hooks{
        HOOK(vkCreateSwapchainKHR, create_swapchain),
        HOOK(vkDestroySwapchainKHR, destroy_swapchain),
        HOOK(vkAcquireNextImageKHR, acquire),
        HOOK(vkAcquireNextImage2KHR, acquire2),
        HOOK(vkQueuePresentKHR, present),
    };
    return hooks;
}

} // namespace inspector::host
