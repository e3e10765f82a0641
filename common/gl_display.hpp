/// \file
/// Somewhere for OpenGL to draw: a window, or a picture. Plumbing, used in \ref ch20.
#pragma once

#include "common/gl_context.hpp"
#include "common/showing.hpp"

namespace vkw {

/// One frame to draw.
struct GlFrame : Moment {
    /// Makes the frame's own framebuffer the one that is drawn into, all of it.
    void bind() const;

    GLuint framebuffer = 0; ///< 0 is the window's.
};

/// An OpenGL context, and a window if there is to be one.
class GlDisplay {
public:
    /// Takes the options of showing_usage().
    GlDisplay(const Options& options, const std::string& title);

    /// Calls `draw` for each frame. Off screen, it writes the last one to the output file.
    void show(const std::function<void(const GlFrame&)>& draw) const;

    /// The same, but it returns the last frame instead. In a window, that is empty.
    Picture render(const std::function<void(const GlFrame&)>& draw) const;

    Showing showing;   ///< What was asked for.
    GlContext context; ///< Everything that is made in it ends with it.

private:
    GLuint framebuffer_ = 0;
};

/// A program from the text of shaders beside the executable. Their endings say which is which.
GLuint create_gl_program(const std::vector<std::filesystem::path>& shaders);

/// A 2D texture of one level, whose edges go on for ever.
GLuint create_gl_texture(VkExtent3D extent, GLenum format);

/// A framebuffer that draws into a texture.
GLuint create_gl_framebuffer(GLuint texture);

} // namespace vkw
