// 15_dispatch (fill). The shader, dispatch.comp, subtracts each number from the next. Its program
// and two buffers are made. Bind them where the shader expects them, dispatch, and make the
// results safe for read_buffer to fetch.
//
//   Try it:   ./workbook run 15_dispatch
//   Check it: ./workbook check 15_dispatch

#include "common/gl_context.hpp"
#include "common/numbers.hpp"

namespace {

void subtract(GLuint program, GLuint input, GLuint output, GLuint count) {
    // TODO
}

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
    const vkw::Usage usage{"Subtracts each number from the next.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::GlContext context;
        const GLuint input = create_buffer(numbers);
        const GLuint output = create_buffer(std::vector<float>(numbers.size()));
        subtract(compile(vkw::read_glsl("dispatch.comp")), input, output,
                 static_cast<GLuint>(numbers.size()));
        vkw::print_numbers("out:", read_buffer(output, numbers.size()));
    });
}
