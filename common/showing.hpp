/// \file
/// The loop of frames, in a window or off screen. Plumbing, explained in \ref primer.
#pragma once

#include "common/pictures.hpp"

struct GLFWwindow;

namespace vkw {

/// The usage of a program that shows frames. It adds the options that Showing reads.
Usage showing_usage(std::string summary, const std::vector<Argument>& arguments = {});

/// What the command line asks to be shown.
struct Showing {
    /// Off screen if there is `--output`, or no display.
    explicit Showing(const Options& options);

    VkExtent3D extent{};          ///< Of the picture, or of the window when it opens.
    uint32_t frames = 0;          ///< How many. In a window, 0 is until it is closed.
    std::filesystem::path output; ///< Where the last frame goes. Empty in a window.
    bool is_timed = false;        ///< Whether to say how fast it went.
};

/// When a frame is, and how large.
struct Moment {
    uint64_t number = 0; ///< From 0.
    float seconds = 0;   ///< Since the frame before. Off screen it is always 1/60.
    float time = 0;      ///< The sum of those, before this frame.
    VkExtent3D extent{}; ///< It changes when the window is resized.
};

/// Calls `draw` for each frame, and then `finish`. If `draw` returns false, it gets that frame again.
/// `window` is null off screen.
void play(const Showing& showing, GLFWwindow* window,
          const std::function<bool(const Moment&)>& draw, const std::function<void()>& finish);

} // namespace vkw
