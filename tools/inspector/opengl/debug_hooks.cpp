// Debug output. The inspector hears every error, whatever the program does about its own callback.

#include "tools/inspector/log.hpp"
#include "tools/inspector/opengl/driver.hpp"

#include <array>

namespace inspector::opengl {
namespace {

GLDEBUGPROC program_callback = nullptr;
const void* program_data = nullptr;

void on_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                const GLchar* message, const void* /*user_data*/) {
    if (type == GL_DEBUG_TYPE_ERROR) {
        log("glError", {{"message", message}});
    }
    if (program_callback != nullptr) {
        program_callback(source, type, id, severity, length, message, program_data);
    }
}

void set_callback(GLDEBUGPROC callback, const void* data) {
    program_callback = callback;
    program_data = data;
}

void control_messages(GLenum source, GLenum type, GLenum severity, GLsizei count, const GLuint* ids,
                      GLboolean enabled) {
    DRIVER(glDebugMessageControl)(source, type, severity, count, ids, enabled);
    listen_for_errors();
}

void disable(GLenum capability) {
    if (capability != GL_DEBUG_OUTPUT) {
        DRIVER(glDisable)(capability);
    }
}

} // namespace

void listen_for_errors() {
    DRIVER(glEnable)(GL_DEBUG_OUTPUT);
    DRIVER(glDebugMessageControl)
    (GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    DRIVER(glDebugMessageCallback)(on_message, nullptr);
}

std::span<const Hook> debug_hooks() {
    static const std::array hooks{
        GL_HOOK(glDebugMessageCallback, set_callback),
        GL_HOOK(glDebugMessageControl, control_messages),
        GL_HOOK(glDisable, disable),
    };
    return hooks;
}

} // namespace inspector::opengl
