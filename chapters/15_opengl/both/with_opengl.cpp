// One job, run by OpenGL 4.3.

#include "chapters/15_opengl/job.hpp"
#include "common/gl_context.hpp"

#include <array>

std::vector<float> run_with_opengl(const Job& job) {
    // [shader]
    const auto text = vkw::read_glsl(job.shader + ".comp");
    const char* const source = text.c_str();
    const GLuint program = glCreateShaderProgramv(
        GL_COMPUTE_SHADER, 1, &source);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked != GL_TRUE) {
        std::array<char, 4096> log{};
        glGetProgramInfoLog(program, log.size(), nullptr,
                            log.data());
        throw vkw::Error{log.data()};
    }
    // [shader]

    // [buffers]
    const auto count = GLsizei(job.buffers.size());
    std::vector<GLuint> buffers(job.buffers.size());
    glGenBuffers(count, buffers.data());
    for (GLuint i = 0; i < buffers.size(); ++i) {
        const auto& values = job.buffers[i];
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i,
                         buffers[i]);
        glBufferData(
            GL_SHADER_STORAGE_BUFFER,
            GLsizeiptr(values.size() * sizeof(float)),
            values.data(), GL_DYNAMIC_READ);
    }
    // [buffers]

    // [dispatch]
    glUseProgram(program);
    glDispatchCompute(job.groups, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    // [dispatch]

    // [read]
    std::vector<float> result(job.buffers.back().size());
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffers.back());
    glGetBufferSubData(
        GL_SHADER_STORAGE_BUFFER, 0,
        GLsizeiptr(result.size() * sizeof(float)),
        result.data());
    glDeleteBuffers(count, buffers.data());
    glDeleteProgram(program);
    return result;
    // [read]
}
