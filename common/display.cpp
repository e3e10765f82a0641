#include "common/display.hpp"

#include "common/fence.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace vkw {
namespace {

constexpr VkPipelineStageFlags2 colour_output = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;

GLFWwindow* open_window(const Showing& showing, const std::string& title) {
    if (!showing.output.empty()) {
        return nullptr;
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow* const window =
        glfwCreateWindow(static_cast<int>(showing.extent.width),
                         static_cast<int>(showing.extent.height), title.c_str(), nullptr, nullptr);
    if (window == nullptr) {
        throw SetupError{"no window would open. To draw without one, add: --output out.png"};
    }
    return window;
}

Context open_device(const Options& options, bool has_window) {
    if (!has_window) {
        return Context{options, {}, {.draws = true}};
    }
    uint32_t count = 0;
    const char** const extensions = glfwGetRequiredInstanceExtensions(&count);
    return Context{options,
                   Instance{std::vector<const char*>(extensions, extensions + count)},
                   {.draws = true, .can_present = glfwGetPhysicalDevicePresentationSupport}};
}

// [submit]
void submit_between(const Context& gpu, const Commands& commands, VkSemaphore acquired,
                    VkSemaphore drawn, VkFence fence) {
    const VkSemaphoreSubmitInfo wait{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                     .semaphore = acquired,
                                     .stageMask = colour_output};
    const VkSemaphoreSubmitInfo signal{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                       .semaphore = drawn,
                                       .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkCommandBufferSubmitInfo recording{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                              .commandBuffer = commands.handle};
    const VkSubmitInfo2 batch{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = 1,
        .pWaitSemaphoreInfos = &wait,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &recording,
        .signalSemaphoreInfoCount = 1,
        .pSignalSemaphoreInfos = &signal,
    };
    VKW_CHECK(vkQueueSubmit2(gpu.queue, 1, &batch, fence));
}
// [submit]

// Both results mean that the window has changed, and neither is a failure.
bool window_has_changed(VkResult result) {
    if (result != VK_ERROR_OUT_OF_DATE_KHR && result != VK_SUBOPTIMAL_KHR) {
        VKW_CHECK(result);
    }
    return result != VK_SUCCESS;
}

} // namespace

Display::Display(const Options& options, const std::string& title)
    : showing{options}, window{open_window(showing, title), glfwDestroyWindow},
      gpu{open_device(options, window != nullptr)} {
    if (window) {
        surface = {gpu.instance.handle, vkDestroySurfaceKHR};
        VKW_CHECK(
            glfwCreateWindowSurface(gpu.instance.handle, window.get(), nullptr, surface.put()));
        VkBool32 is_supported = VK_FALSE;
        VKW_CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(gpu.physical_device, gpu.queue_family,
                                                       surface, &is_supported));
        if (is_supported == VK_FALSE) {
            throw SetupError{"this device cannot draw on this display. Add --device or --output."};
        }
        format = choose_format(gpu, surface).format;
    }
    for (Slot& slot : slots_) {
        slot.fence = create_fence(gpu);
        if (window) {
            slot.acquired = create_semaphore(gpu);
        } else {
            slot.picture =
                create_image(gpu, showing.extent, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        }
    }
}

// [slot]
Display::Slot& Display::free_slot(uint64_t number) {
    Slot& slot = slots_.at(number % frames_in_flight);
    if (std::exchange(slot.is_in_flight, false)) {
        wait_and_reset(gpu, slot.fence);
    }
    return slot;
}
// [slot]

void Display::record_frame(Slot& slot, Frame frame, VkImage image, ImageUse afterwards,
                           const std::function<void(const Frame&)>& record) {
    slot.commands = record_commands(gpu, [&](VkCommandBuffer commands) {
        frame.commands = commands;
        frame.slot = frame.number % frames_in_flight;
        // The source stage is the one that waits for the image, so the transition comes after that.
        record_transition(commands, image, {VK_IMAGE_LAYOUT_UNDEFINED, {colour_output, 0}},
                          drawn_to);
        record(frame);
        record_transition(commands, image, drawn_to, afterwards);
    });
    slot.is_in_flight = true;
}

// [frame]
bool Display::draw_in_window(const Moment& moment,
                             const std::function<void(const Frame&)>& record) {
    if (is_out_of_date_ || moment.extent.width != window_extent_.width ||
        moment.extent.height != window_extent_.height) {
        VKW_CHECK(vkDeviceWaitIdle(gpu.device));
        const Swapchain old = std::move(swapchain_);
        swapchain_ = create_swapchain(gpu, surface, moment.extent, old.handle);
        window_extent_ = moment.extent;
    }
    Slot& slot = free_slot(moment.number);
    uint32_t index = 0;
    const VkResult acquiring =
        swapchain_.images.empty() ? VK_ERROR_OUT_OF_DATE_KHR
                                  : vkAcquireNextImageKHR(gpu.device, swapchain_.handle, UINT64_MAX,
                                                          slot.acquired, VK_NULL_HANDLE, &index);
    is_out_of_date_ = window_has_changed(acquiring);
    if (acquiring == VK_ERROR_OUT_OF_DATE_KHR) {
        return false;
    }

    const SwapchainImage& image = swapchain_.images[index];
    Frame frame{moment, {}, image.view};
    frame.extent = swapchain_.extent;
    record_frame(slot, frame, image.handle, {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, {colour_output, 0}},
                 record);
    submit_between(gpu, slot.commands, slot.acquired, image.drawn, slot.fence);

    const VkPresentInfoKHR present{
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = image.drawn.address(),
        .swapchainCount = 1,
        .pSwapchains = swapchain_.handle.address(),
        .pImageIndices = &index,
    };
    is_out_of_date_ |= window_has_changed(vkQueuePresentKHR(gpu.queue, &present));
    return true;
}
// [frame]

void Display::draw_off_screen(const Moment& moment,
                              const std::function<void(const Frame&)>& record) {
    Slot& slot = free_slot(moment.number);
    // Like a present, this holds back nothing of the next frame's, and so hides no missing barrier.
    record_frame(slot, {moment, {}, slot.picture.view}, slot.picture.handle,
                 {in_shaders.layout, {colour_output, 0}}, record);
    submit(gpu, slot.commands, slot.fence);
}

Picture Display::render(const std::function<void(const Frame&)>& record) {
    // Even if `record` throws, nothing may be destroyed while the GPU is using it.
    const std::unique_ptr<VkDevice_T, decltype(&vkDeviceWaitIdle)> waiter{gpu.device,
                                                                          vkDeviceWaitIdle};
    const auto draw = [&](const Moment& moment) {
        if (window) {
            return draw_in_window(moment, record);
        }
        draw_off_screen(moment, record);
        return true;
    };
    play(showing, window.get(), draw, [&] { VKW_CHECK(vkDeviceWaitIdle(gpu.device)); });
    if (window) {
        return {};
    }
    Picture last{showing.extent,
                 std::vector<Pixel>(std::size_t{showing.extent.width} * showing.extent.height)};
    download_image(gpu, slots_.at((showing.frames - 1) % frames_in_flight).picture,
                   std::as_writable_bytes(std::span{last.pixels}));
    return last;
}

void Display::show(const std::function<void(const Frame&)>& record) {
    const Picture last = render(record);
    if (!window) {
        write_png(showing.output, last);
    }
}

} // namespace vkw
