// 15_barrier_bits (fix). Two passes each add every number to the next, and the CPU reads the
// result. Both barriers are there, and the numbers are right on this driver. Neither barrier
// promises what the next step needs.
//
//   Try it:   ./workbook run 15_barrier_bits
//   Check it: ./workbook check 15_barrier_bits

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

void run_pass(GLuint from, GLuint to, GLuint groups) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, from);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, to);
    glDispatchCompute(groups, 1, 1);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds each number to the next, twice over.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const auto groups = static_cast<GLuint>((numbers.size() + 63) / 64);
        const vkw::GlContext context;
        const GLuint first = create_buffer(numbers);
        const GLuint middle = create_buffer(std::vector<float>(numbers.size()));
        const GLuint last = create_buffer(std::vector<float>(numbers.size()));
        glUseProgram(compile(vkw::read_glsl("barrier_bits.comp")));

        run_pass(first, middle, groups);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        run_pass(middle, last, groups);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        vkw::print_numbers("out:", read_buffer(last, numbers.size()));
    });
}
