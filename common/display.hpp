/// \file
/// Somewhere for Vulkan to draw: a window, or a picture. Plumbing, explained in \ref primer.
#pragma once

#include "common/images.hpp"
#include "common/showing.hpp"
#include "common/swapchain.hpp"

#include <memory>
#include <optional>

namespace vkw {

/// A draw writes it.
constexpr ImageUse drawn_to{
    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
    {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
     VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT}};

/// How many frames may be submitted and not yet finished.
constexpr std::size_t frames_in_flight = 2;

/// One frame to record.
struct Frame : Moment {
    VkCommandBuffer commands{}; ///< It is begun, and is ended and submitted for you.
    VkImageView target{};       ///< What to draw into. It is already #drawn_to.
    std::size_t slot = 0;       ///< The last frame that had this number has finished.
};

/// A device that computes and draws, and a window if there is to be one.
class Display {
public:
    /// Takes the options of showing_usage().
    Display(const Options& options, const std::string& title);

    /// Calls `record` for each frame. When it returns, the GPU has finished them all.
    /// Off screen, it writes the last one to the output file.
    void show(const std::function<void(const Frame&)>& record);

    /// The same, but it returns the last frame instead. In a window, that is empty.
    Picture render(const std::function<void(const Frame&)>& record);

    Showing showing;                                           ///< What was asked for.
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window; ///< Null off screen.
    Context gpu;                                               ///< Its queue can draw too.
    Handle<VkSurfaceKHR> surface;                              ///< The window, as Vulkan knows it.
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;                ///< Of every frame's target.

private:
    struct Slot {
        Handle<VkFence> fence;
        Handle<VkSemaphore> acquired;
        Commands commands;
        Image picture; // The target, off screen.
        bool is_in_flight = false;
    };

    Slot& free_slot(uint64_t number);
    void record_frame(Slot& slot, Frame frame, VkImage image, ImageUse afterwards,
                      const std::function<void(const Frame&)>& record);
    bool draw_in_window(const Moment& moment, const std::function<void(const Frame&)>& record);
    void draw_off_screen(const Moment& moment, const std::function<void(const Frame&)>& record);

    std::array<Slot, frames_in_flight> slots_;
    Swapchain swapchain_;
    bool is_out_of_date_ = true;
    VkExtent3D window_extent_{};
};

} // namespace vkw
