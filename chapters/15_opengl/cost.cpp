// What one dispatch costs on each API, when the kernel itself has almost nothing to do.

#include "chapters/15_opengl/job.hpp"
#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/gl_context.hpp"
#include "common/staging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace {

constexpr int dispatches = 2000;

// One workgroup's worth of particles.
std::vector<float> particles() {
    return std::vector<float>(std::size_t{64} * 4);
}

void print_median(const char* label, const std::function<void()>& run_all) {
    using Clock = std::chrono::steady_clock;
    using Time = std::chrono::duration<double, std::micro>;
    run_all(); // The first run also warms the driver up.
    std::array<Time, 9> times{};
    for (Time& time : times) {
        const auto start = Clock::now();
        run_all();
        time = (Clock::now() - start) / double{dispatches};
    }
    std::ranges::sort(times);
    fmt::print("  {:<34}{:.2f} µs\n", label, times[times.size() / 2].count());
}

void time_opengl() {
    const vkw::GlContext context;
    const auto text = vkw::read_glsl("particles.comp");
    const char* const source = text.c_str();
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
    const auto values = particles();
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, GLsizeiptr(values.size() * sizeof(float)), values.data(),
                 GL_DYNAMIC_COPY);
    glDisable(GL_DEBUG_OUTPUT);

    fmt::print("OpenGL on {}\n", context.description());
    print_median("called one by one", [] {
        for (int i = 0; i < dispatches; ++i) {
            glDispatchCompute(1, 1, 1);
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        }
        glFinish();
    });
}

void time_vulkan(const vkw::Options& options) {
    const vkw::Context gpu{options, vkw::Instance{vkw::Validation::off}};
    const auto buffer = vkw::upload(gpu, particles());
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "particles.spv");
    const auto record = [&](VkCommandBuffer commands) {
        vkw::record_dispatch(commands, pipeline, set, 1);
        for (int i = 1; i < dispatches; ++i) {
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_read | vkw::shader_write);
            vkCmdDispatch(commands, 1, 1, 1);
        }
    };

    fmt::print("Vulkan on {}\n", gpu.properties.deviceName);
    print_median("recorded, then submitted",
                 [&] { vkw::submit_and_wait(gpu, vkw::record_commands(gpu, record)); });
    const auto kept = vkw::record_commands(gpu, record);
    print_median("submitted again, not recorded", [&] { vkw::submit_and_wait(gpu, kept); });
}

} // namespace

void print_dispatch_cost(const vkw::Options& options) {
    fmt::print("A dispatch and its barrier, as the median "
               "of 9 runs of {}\n",
               dispatches);
    time_opengl();
    time_vulkan(options);
}
