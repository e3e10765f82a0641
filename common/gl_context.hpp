/// \file
/// An OpenGL 4.3 context, with or without a display. Plumbing, explained in \ref ch15.
#pragma once

#include <epoxy/gl.h>

#include <filesystem>
#include <functional>
#include <string>

struct GLFWwindow;

namespace vkw {

/// While it lives, this thread's OpenGL calls go to it. The first error ends the program.
class GlContext {
public:
    /// Opens a hidden window if there is a display, and uses EGL if there is none.
    /// Throws Skip if neither gives OpenGL 4.3.
    GlContext();
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

    /// Destroys the context, and with it every object that was made in it.
    ~GlContext();

    /// The device's name, and how it was reached.
    [[nodiscard]] std::string description() const;

    /// Its hidden window, or null if it has none.
    [[nodiscard]] GLFWwindow* window() const { return window_; }

private:
    bool open_window();
    bool open_without_display();

    std::function<void()> close_;
    GLFWwindow* window_ = nullptr;
    const char* route_ = "";
};

/// The text of a shader that lies beside the executable.
std::string read_glsl(const std::filesystem::path& name);

} // namespace vkw
