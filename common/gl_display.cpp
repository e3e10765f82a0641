#include "common/gl_display.hpp"

#include "common/error.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace vkw {

void GlFrame::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, static_cast<GLsizei>(extent.width), static_cast<GLsizei>(extent.height));
}

GlDisplay::GlDisplay(const Options& options, const std::string& title) : showing{options} {
    // The core profile draws nothing without a vertex array, even an empty one.
    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    if (!showing.output.empty()) {
        framebuffer_ = create_gl_framebuffer(create_gl_texture(showing.extent, GL_RGBA8));
        return;
    }
    if (context.window() == nullptr) {
        throw SetupError{
            "no OpenGL 4.3 window would open. To draw without one, add: --output out.png"};
    }
    glfwSetWindowTitle(context.window(), title.c_str());
    glfwSetWindowSize(context.window(), static_cast<int>(showing.extent.width),
                      static_cast<int>(showing.extent.height));
    glfwShowWindow(context.window());
    glfwSwapInterval(1);
}

Picture GlDisplay::render(const std::function<void(const GlFrame&)>& draw) const {
    GLFWwindow* const window = showing.output.empty() ? context.window() : nullptr;
    const auto draw_and_swap = [&](const Moment& moment) {
        draw({moment, framebuffer_});
        if (window != nullptr) {
            glfwSwapBuffers(window);
        }
        return true;
    };
    play(showing, window, draw_and_swap, [] { glFinish(); });
    if (window != nullptr) {
        return {};
    }
    const auto [width, height, depth] = showing.extent;
    Picture last{showing.extent, std::vector<Pixel>(std::size_t{width} * height)};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    for (uint32_t row = 0; row < height; ++row) { // OpenGL counts them from the bottom.
        glReadPixels(0, static_cast<GLint>(height - 1 - row), static_cast<GLsizei>(width), 1,
                     GL_RGBA, GL_UNSIGNED_BYTE, &last.pixels[std::size_t{row} * width]);
    }
    return last;
}

void GlDisplay::show(const std::function<void(const GlFrame&)>& draw) const {
    const Picture last = render(draw);
    if (!showing.output.empty()) {
        write_png(showing.output, last);
    }
}

GLuint create_gl_program(const std::vector<std::filesystem::path>& shaders) {
    const GLuint program = glCreateProgram();
    for (const std::filesystem::path& name : shaders) {
        const GLuint shader = glCreateShader(name.extension() == ".vert"   ? GL_VERTEX_SHADER
                                             : name.extension() == ".frag" ? GL_FRAGMENT_SHADER
                                                                           : GL_COMPUTE_SHADER);
        const std::string text = read_glsl(name);
        const char* const start = text.c_str();
        glShaderSource(shader, 1, &start, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked != GL_TRUE) {
        std::array<char, 1024> reason{};
        glGetProgramInfoLog(program, reason.size(), nullptr, reason.data());
        throw Error{shaders.at(0).string() + " does not link: " + reason.data()};
    }
    return program;
}

GLuint create_gl_texture(VkExtent3D extent, GLenum format) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, static_cast<GLsizei>(extent.width),
                   static_cast<GLsizei>(extent.height));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint create_gl_framebuffer(GLuint texture) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return framebuffer;
}

} // namespace vkw
