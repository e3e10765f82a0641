// Chapter 21: particles that go to the GPU once, and are moved and drawn there for ever after.

#include "common/drawing.hpp"
#include "common/numbers.hpp"
#include "common/push_constants.hpp"
#include "common/staging.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <random>

namespace {

// [particle]
struct Particle {
    glm::vec4 position;
    glm::vec4 velocity;
};
// [particle]

// Thin rings with a ripple in them. The inner ones go round faster, so they weave through each other.
std::vector<Particle> rings(uint32_t count) {
    std::minstd_rand random{1};
    std::uniform_real_distribution<float> share{0, 1};
    std::vector<Particle> particles(count);
    for (uint32_t i = 0; i < count; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * share(random);
        const float radius = 0.4F + 0.09F * static_cast<float>(i % 12) + 0.012F * share(random);
        const glm::vec4 outwards{std::cos(angle), 0, std::sin(angle), 0};
        const glm::vec4 onwards{-outwards.z, 0.3F * std::sin(3 * angle), outwards.x, 0};
        particles[i] = {radius * outwards, (0.8F + 0.05F * std::cos(3 * angle)) * onwards};
    }
    return particles;
}

std::vector<Particle> first_state(const vkw::Options& options) {
    if (options.arguments.empty()) {
        return rings(options.whole("--count", 40'000, 1, 4'000'000));
    }
    const auto numbers = vkw::records_from_file(options, 0, 8, {});
    std::vector<Particle> particles(numbers.size() / 8);
    std::memcpy(static_cast<void*>(particles.data()), numbers.data(),
                numbers.size() * sizeof(float));
    return particles;
}

// [camera]
struct View {
    glm::mat4 camera;
    float brightness;
};

glm::mat4 camera_at(glm::vec3 eye, VkExtent3D extent) {
    const float aspect = static_cast<float>(extent.width) / static_cast<float>(extent.height);
    glm::mat4 lens = glm::perspectiveRH_ZO(glm::radians(45.0F), aspect, 0.1F, 100.0F);
    lens[1][1] *= -1; // The world's y is up, and Vulkan's is down.
    return lens * glm::lookAt(eye, glm::vec3{0}, glm::vec3{0, 1, 0});
}
// [camera]

View view_for(const vkw::Options& options, const vkw::Frame& frame, uint32_t count) {
    const float angle = 0.1F * frame.time;
    const glm::vec3 circling{2.6F * std::sin(angle), 2, 2.6F * std::cos(angle)};
    const auto pixels = static_cast<float>(frame.extent.width * frame.extent.height);
    return {camera_at(options.arguments.empty() ? circling : glm::vec3{0, 0, 4}, frame.extent),
            std::clamp(0.06F * pixels / static_cast<float>(count), 0.02F, 1.0F)};
}

// [vertex-input]
vkw::Pipeline create_drawing(const vkw::Display& display) {
    const VkVertexInputBindingDescription particles{
        .binding = 0,
        .stride = sizeof(Particle),
        .inputRate = VK_VERTEX_INPUT_RATE_VERTEX,
    };
    const std::vector<VkVertexInputAttributeDescription> members{
        {.location = 0,
         .binding = 0,
         .format = VK_FORMAT_R32G32B32_SFLOAT,
         .offset = offsetof(Particle, position)},
        {.location = 1,
         .binding = 0,
         .format = VK_FORMAT_R32G32B32_SFLOAT,
         .offset = offsetof(Particle, velocity)},
    };
    const vkw::Drawing specks{
        .vertex_shader = "speck.vert.spv",
        .fragment_shader = "speck.frag.spv",
        .format = display.format,
        .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
        .adds = true,
        .push_bytes = sizeof(View),
        .bindings{particles},
        .attributes = members,
    };
    return vkw::create_graphics_pipeline(display.gpu, specks);
}
// [vertex-input]

// [barrier]
constexpr vkw::Use vertex_read{VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
                               VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT};

void record_after_the_step(VkCommandBuffer commands) {
    vkw::record_barrier(commands, vkw::shader_write | vkw::Use{vertex_read.stage, 0},
                        vertex_read | vkw::shader_read | vkw::shader_write);
}
// [barrier]

void show_particles(const vkw::Options& options) {
    const auto particles = first_state(options);
    const auto count = static_cast<uint32_t>(particles.size());
    vkw::Display display{options, "21 Particles"};
    const vkw::Context& gpu = display.gpu;

    // [states]
    constexpr VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    const std::array states{vkw::upload(gpu, particles, usage), vkw::upload(gpu, particles, usage)};
    const auto layout = vkw::create_set_layout(gpu, 2);
    const std::array from{
        vkw::create_descriptor_set(gpu, layout, {vkw::whole(states[0]), vkw::whole(states[1])}),
        vkw::create_descriptor_set(gpu, layout, {vkw::whole(states[1]), vkw::whole(states[0])})};
    // [states]
    const auto falling = vkw::create_pipeline(gpu, layout, "fall.spv", sizeof(float));
    const auto drawing = create_drawing(display);

    // [frame]
    std::size_t latest = 0;
    display.show([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        vkw::record_push(commands, falling, frame.seconds);
        vkw::record_dispatch(commands, falling, from.at(latest), vkw::group_count(gpu, count, 64));
        latest = 1 - latest;

        record_after_the_step(commands);
        vkw::record_pass(commands, frame.target, frame.extent, [&] {
            const VkDeviceSize start = 0;
            vkw::record_bind(commands, drawing);
            vkw::record_vertex_push(commands, drawing, view_for(options, frame, count));
            vkCmdBindVertexBuffers(commands, 0, 1, states.at(latest).handle.address(), &start);
            vkCmdDraw(commands, count, 1, 0, 0);
        });
    });
    // [frame]
    if (!options.arguments.empty()) {
        vkw::print_numbers("out:", vkw::download<float>(gpu, states.at(latest)));
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::showing_usage(
        "Lets rings of particles fall round a centre.",
        {{"FILE", "Eight numbers a particle: x y z 0, then its velocity and 0 (default: rings)"},
         {"--count N", "How many are in the rings (default: 40000)"}});
    return vkw::run(argc, argv, usage, show_particles);
}
