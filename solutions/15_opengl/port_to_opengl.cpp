// 15_port_to_opengl (build). Here is the heart of a Vulkan shader. Port it, and write the OpenGL
// calls that run it. OpenGL has no push constants, so this shader cannot be shared. Keep its text
// in this file, in a raw string. If it does not link, glGetProgramInfoLog says why.
//
//   layout(push_constant) uniform Limits { float low; float high; };
//   ...
//   values[i] = clamp(values[i], low, high);
//
//   Try it:   ./workbook run 15_port_to_opengl
//   Check it: ./workbook check 15_port_to_opengl

#include "common/gl_context.hpp"
#include "common/numbers.hpp"

namespace {

// A context is current.
std::vector<float> clamp_all(std::vector<float> numbers, float low, float high) {
    // SOLUTION
    const char* const source = R"(#version 430
        layout(local_size_x = 64) in;
        layout(binding = 0, std430) buffer Numbers { float values[]; };
        layout(location = 0) uniform vec2 limits;
        void main() {
            uint i = gl_GlobalInvocationID.x;
            if (i < values.length()) {
                values[i] = clamp(values[i], limits.x, limits.y);
            }
        })";
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
    glUniform2f(0, low, high);

    const auto bytes = static_cast<GLsizeiptr>(numbers.size() * sizeof(float));
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, numbers.data(), GL_DYNAMIC_READ);
    glDispatchCompute(static_cast<GLuint>((numbers.size() + 63) / 64), 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, numbers.data());
    // STARTER
    // // TODO
    // END
    return numbers;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Clamps numbers to a range.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"},
                            {"LOW", "(default: 2)"},
                            {"HIGH", "(default: 4)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const float low = vkw::parse_number(options.text(1, "2"));
        const float high = vkw::parse_number(options.text(2, "4"));
        const vkw::GlContext context;
        vkw::print_numbers("out:", clamp_all(numbers, low, high));
    });
}
