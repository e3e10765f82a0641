#include "common/showing.hpp"

#include "common/error.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <utility>

namespace vkw {
namespace {

using Clock = std::chrono::steady_clock;

bool has_display() {
    // GLFW would find out for itself, but Wayland's library prints an error when it is asked.
    return (std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr) &&
           glfwInit() == GLFW_TRUE;
}

// [events]
// Sleeps while the window is minimised, or has no area. Returns false once it is closed.
bool wait_until_visible(GLFWwindow* window, VkExtent3D& extent) {
    glfwPollEvents();
    while (glfwWindowShouldClose(window) == 0 &&
           glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0 && glfwGetWindowAttrib(window, GLFW_ICONIFIED) == 0) {
            extent = {static_cast<uint32_t>(width), static_cast<uint32_t>(height), 1};
            return true;
        }
        glfwWaitEvents();
    }
    return false;
}
// [events]

} // namespace

Usage showing_usage(std::string summary, const std::vector<Argument>& arguments) {
    Usage usage{std::move(summary), arguments};
    usage.arguments.insert(
        usage.arguments.end(),
        {{"--frames N", "Stop after so many (default: 60 off screen, and never in a window)"},
         {"--output FILE", "Open no window, and write the last frame as a PNG"},
         {"--width N", "In pixels (default: 640)"},
         {"--height N", "In pixels (default: 400)"},
         {"--time", "Say how many frames a second it made"}});
    return usage;
}

Showing::Showing(const Options& options)
    : extent{options.whole("--width", 640, 1, 4096), options.whole("--height", 400, 1, 4096), 1},
      is_timed{options.has("--time")} {
    if (options.has("--output") || !has_display()) {
        output = options.text("--output", "out.png");
        require_writable_png(output);
    }
    frames = options.whole("--frames", output.empty() ? 0 : 60, 1, UINT32_MAX);
}

void play(const Showing& showing, GLFWwindow* window,
          const std::function<bool(const Moment&)>& draw, const std::function<void()>& finish) {
    constexpr float longest_step = 0.05F; // So that nothing leaps after a pause.
    const auto start = Clock::now();
    auto last = start;
    Moment moment{.seconds = 1.0F / 60, .extent = showing.extent};
    while ((showing.frames == 0 || moment.number < showing.frames) &&
           (window == nullptr || wait_until_visible(window, moment.extent))) {
        if (window != nullptr) {
            const auto before = std::exchange(last, Clock::now());
            moment.seconds =
                std::min(std::chrono::duration<float>{last - before}.count(), longest_step);
        }
        if (draw(moment)) {
            ++moment.number;
            moment.time += moment.seconds;
        }
    }
    finish();
    if (showing.is_timed) {
        const double seconds = std::chrono::duration<double>{Clock::now() - start}.count();
        fmt::print("time: {} frames in {:.2f} s, {:.0f} a second\n", moment.number, seconds,
                   static_cast<double>(moment.number) / seconds);
    }
}

} // namespace vkw
