#include "common/gl_context.hpp"

#include "common/error.hpp"
#include "common/files.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <epoxy/egl.h>
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <span>

namespace vkw {
namespace {

// [on-message]
void GLAPIENTRY on_message(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                           GLsizei /*length*/, const GLchar* message, const void* /*user_data*/) {
    if (type == GL_DEBUG_TYPE_ERROR) {
        std::fflush(stdout);
        fmt::print(stderr, "OpenGL: {}\n", message);
        std::_Exit(1);
    }
}
// [on-message]

// GLFW would find out for itself, but Wayland's library prints an error when it is asked.
bool may_have_display() {
#ifdef __linux__
    return std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
#else
    return true;
#endif
}

} // namespace

GlContext::GlContext() {
    if (!open_window() && !open_without_display()) {
        throw Skip{"this machine has no OpenGL 4.3, the first version with compute shaders. macOS "
                   "stops at 4.1. On Linux, Mesa has a driver that needs no GPU. "
                   "./workbook doctor says how to install it."};
    }
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS); // So that a debugger stops inside the guilty call.
    glDebugMessageCallback(on_message, nullptr);
}

GlContext::~GlContext() {
    close_();
}

std::string GlContext::description() const {
    return fmt::format("{}, through {}", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                       route_);
}

bool GlContext::open_window() {
    if (!may_have_display() || glfwInit() != GLFW_TRUE) {
        return false;
    }
    // [window]
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    GLFWwindow* const window = glfwCreateWindow(1, 1, "", nullptr, nullptr);
    // [window]
    if (window == nullptr) {
        glfwTerminate();
        return false;
    }
    glfwMakeContextCurrent(window);
    window_ = window;
    close_ = glfwTerminate;
    route_ = "a hidden window";
    return true;
}

// EGL's device platform reaches a GPU on a server, where its default platform wants a display.
bool GlContext::open_without_display() {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        return false;
    }
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
    constexpr std::array<EGLint, 9> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_CONTEXT_OPENGL_DEBUG,
                                           EGL_TRUE,
                                           EGL_NONE};
    for (EGLDeviceEXT device : std::span{devices}.first(static_cast<std::size_t>(count))) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display, nullptr, nullptr) != EGL_TRUE) {
            continue;
        }
        eglBindAPI(EGL_OPENGL_API);
        EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, wanted.data());
        if (context != EGL_NO_CONTEXT &&
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) {
            close_ = [display] {
                eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
                eglTerminate(display);
            };
            route_ = "EGL";
            return true;
        }
        eglTerminate(display);
    }
    return false;
}

std::string read_glsl(const std::filesystem::path& name) {
    const auto path = beside_program(name);
    if (!std::filesystem::exists(path)) {
        throw SetupError{path.string() + " is missing. Build the program again to copy it there."};
    }
    return read_file(path);
}

} // namespace vkw
