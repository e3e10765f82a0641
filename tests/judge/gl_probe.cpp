// Leaves out a barrier, then makes an OpenGL error. A check trusts the inspector's silence only
// after it has noticed both.

#include "common/gl_context.hpp"
#include "common/program.hpp"

int main(int argc, char** argv) {
    return vkw::run(argc, argv, {}, [](const vkw::Options&) {
        const vkw::GlContext context;
        const char* const source = R"(#version 430
            layout(local_size_x = 1) in;
            layout(binding = 0, std430) buffer Counters { uint counters[]; };
            void main() { counters[gl_GlobalInvocationID.x] += 1u; })";
        glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
        GLuint buffer = 0;
        GLuint counter = 0;
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
        glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(counter), &counter, GL_DYNAMIC_READ);
        glDispatchCompute(1, 1, 1);
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(counter), &counter);
        glBindBuffer(GL_NONE, 0);
    });
}
