// It makes its own context, compiles the long way, and runs all three kernels as one.

#include "more.h"

#include <epoxy/egl.h>

static void print_three(const char* api, const float* results, uint32_t count) {
    printf("%s ", api);
    print_labelled("add:", results, count);
    printf("%s ", api);
    print_labelled("average:", results + count, count);
    printf("%s ", api);
    print_labelled("particles:", results + (size_t)2 * count, 4 * count);
}

static void with_opengl(const char* program, const float* numbers, uint32_t count) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API), "EGL");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    require(eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version)) ==
                EGL_TRUE,
            "OpenGL 4.3");

    static char text[4096];
    char path[4096];
    snprintf(path, sizeof path, "%.*s/15_opengl.comp", (int)(strrchr(program, '/') - program),
             program);
    FILE* file = fopen(path, "rb");
    require(file != NULL, path);
    const GLint length = (GLint)fread(text, 1, sizeof text, file);
    fclose(file);
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER);
    glShaderSource(shader, 1, &(const char*){text}, &length);
    glCompileShader(shader);
    const GLuint kernel = glCreateProgram();
    glAttachShader(kernel, shader);
    glLinkProgram(kernel);
    glUseProgram(kernel);

    GLuint buffers[2];
    glGenBuffers(2, buffers);
    const GLsizeiptr bytes = (GLsizeiptr)(count * sizeof(float));
    for (GLuint i = 0; i < 2; ++i) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, i ? 6 * bytes : bytes, i ? NULL : numbers, GL_STATIC_READ);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffers[i], 0, i ? 6 * bytes : bytes);
    }
    glDispatchCompute(count, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    print_three("opengl", glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY), count);
}

int main(int argc, char** argv) {
    static float numbers[most_numbers];
    require(argc == 2, "a file");
    const uint32_t count = read_numbers(argv[1], numbers);
    with_opengl(argv[0], numbers, count);

    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer input = filled_buffer(&gpu, numbers, sizeof(float) * count);
    const Buffer output = make_buffer(&gpu, sizeof(float) * 6 * count);
    const Slot slots[] = {storage(input), storage(output)};
    run_once(&gpu, make_kernel(&gpu, read_own_shader(argv[0], "15_opengl.spv"), 2, slots), count,
             (uint32_t[4]){0});
    print_three("vulkan", map(&gpu, output.memory, 0), count);
    destroy_buffer(&gpu, input);
    destroy_buffer(&gpu, output);
    close_gpu(&gpu);
    return 0;
}
