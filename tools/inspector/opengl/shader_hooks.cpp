// Shaders' text, whether it links, and whether the program asks where its uniforms are.

#include "tools/inspector/opengl/program.hpp"

#include <array>
#include <map>

namespace inspector::opengl {
namespace {

std::string log_source(GLsizei count, const GLchar* const* strings, const GLint* lengths) {
    std::string text;
    for (GLsizei i = 0; i < count; ++i) {
        text += lengths != nullptr && lengths[i] >= 0
                    ? std::string{strings[i], static_cast<std::size_t>(lengths[i])}
                    : std::string{strings[i]};
    }
    log("glShaderSource", {{"text", text}});
    return text;
}

void set_source(GLuint shader, GLsizei count, const GLchar* const* strings, const GLint* lengths) {
    source_of(shader) = log_source(count, strings, lengths);
    DRIVER(glShaderSource)(shader, count, strings, lengths);
}

// A failed link is no error to OpenGL. The error comes later, and does not give the reason.
GLuint report_link(GLuint program) {
    GLint is_linked = GL_TRUE;
    if (program != 0) {
        DRIVER(glGetProgramiv)(program, GL_LINK_STATUS, &is_linked);
    }
    if (is_linked != GL_TRUE) {
        std::array<char, 512> reason{};
        DRIVER(glGetProgramInfoLog)(program, reason.size(), nullptr, reason.data());
        const std::string text = reason.data();
        log("glError",
            {{"message", "The shader does not link: " + text.substr(0, text.find('\n'))}});
    }
    return program;
}

void link_program(GLuint program) {
    std::array<GLuint, 16> shaders{};
    GLsizei count = 0;
    DRIVER(glGetAttachedShaders)(program, shaders.size(), &count, shaders.data());
    source_of(program).clear();
    for (const GLuint shader : std::span{shaders}.first(static_cast<std::size_t>(count))) {
        source_of(program) += source_of(shader) + '\n';
    }
    DRIVER(glLinkProgram)(program);
    report_link(program);
}

GLint get_location(GLuint program, const GLchar* name) {
    log("glGetUniformLocation", Json::object());
    return DRIVER(glGetUniformLocation)(program, name);
}

GLint get_resource_location(GLuint program, GLenum kind, const GLchar* name) {
    log("glGetUniformLocation", Json::object());
    return DRIVER(glGetProgramResourceLocation)(program, kind, name);
}

GLuint create_program(GLenum stage, GLsizei count, const GLchar* const* strings) {
    const std::string text = log_source(count, strings, nullptr);
    const GLuint program = report_link(DRIVER(glCreateShaderProgramv)(stage, count, strings));
    source_of(program) = text;
    return program;
}

} // namespace

// Shaders and programs are numbered together, so one map serves both.
std::string& source_of(GLuint program) {
    static auto* const sources =
        new std::map<GLuint, std::string>; // Never destroyed, like the log.
    return (*sources)[program];
}

std::span<const Hook> shader_hooks() {
    static const std::array hooks{
        GL_HOOK(glShaderSource, set_source),
        GL_HOOK(glCreateShaderProgramv, create_program),
        GL_HOOK(glLinkProgram, link_program),
        GL_HOOK(glGetUniformLocation, get_location),
        GL_HOOK(glGetProgramResourceLocation, get_resource_location),

    };
    return hooks;
}

} // namespace inspector::opengl
