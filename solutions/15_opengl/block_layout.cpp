// 15_block_layout: the frame. It is complete; the task is in block_layout.comp.

#include "common/gl_context.hpp"
#include "common/numbers.hpp"

namespace {

// If it does not compile, the context's debug callback prints why.
GLuint compile(const std::string& text) {
    const char* const source = text.c_str();
    return glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
}

GLuint create_buffer(const std::vector<float>& values) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(float)),
                 values.data(), GL_DYNAMIC_READ);
    return buffer;
}

std::vector<float> read_buffer(GLuint buffer, std::size_t count) {
    std::vector<float> values(count);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLsizeiptr>(count * sizeof(float)),
                       values.data());
    return values;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Moves particles along x.",
                           {{"FILE", "Four numbers for each particle (default: two particles)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::records_from_file(options, 0, 4, {1, 0, 0, 1, 0, 1, 0, 1});
        const vkw::GlContext context;
        const GLuint buffer = create_buffer(numbers);
        glUseProgram(compile(vkw::read_glsl("block_layout.comp")));
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
        glDispatchCompute(static_cast<GLuint>((numbers.size() / 4 + 63) / 64), 1, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        vkw::print_numbers("out:", read_buffer(buffer, numbers.size()));
    });
}
