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
    // TODO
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
