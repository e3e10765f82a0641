// The calls that touch a buffer from outside a shader, and the barrier that they wait for.

#include "tools/inspector/log.hpp"
#include "tools/inspector/opengl/driver.hpp"

#include <array>
#include <map>

namespace inspector::opengl {
namespace {

GLuint bound_to(GLenum target) {
    static const std::map<GLenum, GLenum> queries{
        {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
        {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING},
        {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
        {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
        {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
        {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
        {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
        {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
        {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
        {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
        {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING},
        {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING},
        {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING}};
    GLint buffer = 0;
    if (queries.contains(target)) {
        DRIVER(glGetIntegerv)(queries.at(target), &buffer);
    }
    return static_cast<GLuint>(buffer);
}

void log_use(const char* function, GLuint buffer, GLintptr offset = 0,
             GLsizeiptr size = INT32_MAX) {
    log("glUseBuffer",
        {{"function", function}, {"buffer", buffer}, {"offset", offset}, {"size", size}});
}

// After this, the name stands for other storage, which no shader has touched.
void log_renewal(GLuint buffer) {
    log("glBufferData", {{"buffer", buffer}});
}

} // namespace

std::span<const Hook> buffer_hooks() {
    static const std::array hooks{
        GL_HOOK(glMemoryBarrier,
                [](GLbitfield bits) {
                    log("glMemoryBarrier", {{"bits", bits}});
                    DRIVER(glMemoryBarrier)(bits);
                }),
        GL_HOOK(glBufferData,
                [](GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
                    log_renewal(bound_to(target));
                    DRIVER(glBufferData)(target, size, data, usage);
                }),
        GL_HOOK(glNamedBufferData,
                [](GLuint name, GLsizeiptr size, const void* data, GLenum usage) {
                    log_renewal(name);
                    DRIVER(glNamedBufferData)(name, size, data, usage);
                }),
        GL_HOOK(glDeleteBuffers,
                [](GLsizei count, const GLuint* names) {
                    for (GLsizei i = 0; i < count; ++i) {
                        log_renewal(names[i]);
                    }
                    DRIVER(glDeleteBuffers)(count, names);
                }),
        GL_HOOK(glGetBufferSubData,
                [](GLenum target, GLintptr at, GLsizeiptr size, void* data) {
                    log_use("glGetBufferSubData", bound_to(target), at, size);
                    DRIVER(glGetBufferSubData)(target, at, size, data);
                }),
        GL_HOOK(glGetNamedBufferSubData,
                [](GLuint name, GLintptr at, GLsizeiptr size, void* data) {
                    log_use("glGetNamedBufferSubData", name, at, size);
                    DRIVER(glGetNamedBufferSubData)(name, at, size, data);
                }),
        GL_HOOK(glBufferSubData,
                [](GLenum target, GLintptr at, GLsizeiptr size, const void* data) {
                    log_use("glBufferSubData", bound_to(target), at, size);
                    DRIVER(glBufferSubData)(target, at, size, data);
                }),
        GL_HOOK(glNamedBufferSubData,
                [](GLuint name, GLintptr at, GLsizeiptr size, const void* data) {
                    log_use("glNamedBufferSubData", name, at, size);
                    DRIVER(glNamedBufferSubData)(name, at, size, data);
                }),
        GL_HOOK(glMapBuffer,
                [](GLenum target, GLenum access) {
                    log_use("glMapBuffer", bound_to(target));
                    return DRIVER(glMapBuffer)(target, access);
                }),
        GL_HOOK(glMapNamedBuffer,
                [](GLuint name, GLenum access) {
                    log_use("glMapNamedBuffer", name);
                    return DRIVER(glMapNamedBuffer)(name, access);
                }),
        GL_HOOK(glMapBufferRange,
                [](GLenum target, GLintptr at, GLsizeiptr size, GLbitfield access) {
                    log_use("glMapBufferRange", bound_to(target), at, size);
                    return DRIVER(glMapBufferRange)(target, at, size, access);
                }),
        GL_HOOK(glMapNamedBufferRange,
                [](GLuint name, GLintptr at, GLsizeiptr size, GLbitfield access) {
                    log_use("glMapNamedBufferRange", name, at, size);
                    return DRIVER(glMapNamedBufferRange)(name, at, size, access);
                }),
        GL_HOOK(glCopyBufferSubData,
                [](GLenum from, GLenum to, GLintptr from_at, GLintptr to_at, GLsizeiptr size) {
                    log_use("glCopyBufferSubData", bound_to(from), from_at, size);
                    log_use("glCopyBufferSubData", bound_to(to), to_at, size);
                    DRIVER(glCopyBufferSubData)(from, to, from_at, to_at, size);
                }),
        GL_HOOK(glCopyNamedBufferSubData,
                [](GLuint from, GLuint to, GLintptr from_at, GLintptr to_at, GLsizeiptr size) {
                    log_use("glCopyNamedBufferSubData", from, from_at, size);
                    log_use("glCopyNamedBufferSubData", to, to_at, size);
                    DRIVER(glCopyNamedBufferSubData)(from, to, from_at, to_at, size);
                }),
    };
    return hooks;
}

} // namespace inspector::opengl
