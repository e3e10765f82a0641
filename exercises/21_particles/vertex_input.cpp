// 21_vertex_input (fill). The chapter draws a particle as one vertex. Here each is a ball: an
// instance of four vertices, which must all get the same body. Describe the vertex input, bind the
// buffer and draw. The vertex shader is shaders/common/bodies.vert.
//
//   Try it:   ./workbook run 21_vertex_input
//   Check it: ./workbook check 21_vertex_input

#include "common/push_constants.hpp"
#include "common/simulation.hpp"
#include "common/staging.hpp"

namespace {

constexpr vkw::Use vertex_read{VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
                               VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT};

vkw::Pipeline create_drawing(const vkw::Display& display) {
    vkw::Drawing balls{
        .vertex_shader = "../common/bodies.vert.spv",
        .fragment_shader = "../common/glow.frag.spv",
        .format = display.format,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        .adds = true,
        .push_bytes = sizeof(vkw::View),
    };
    // TODO: balls.bindings and balls.attributes, for a buffer of vkw::Body.
    return vkw::create_graphics_pipeline(display.gpu, balls);
}

void record_balls(VkCommandBuffer commands, VkBuffer bodies, uint32_t count) {
    // TODO
}

std::vector<vkw::Body> ring() {
    std::vector<vkw::Body> bodies;
    for (int i = 0; i < 600; ++i) {
        const float angle = 0.0105F * static_cast<float>(i);
        const glm::vec4 out{std::cos(angle), 0.3F * std::sin(7 * angle), std::sin(angle), 0};
        bodies.push_back(
            {out, glm::vec4{-out.z, 0, out.x, 0} * (0.6F + 0.3F * std::cos(3 * angle))});
    }
    return bodies;
}

void show(const vkw::Options& options) {
    const auto bodies = vkw::bodies_from_file(options, ring());
    vkw::Display display{options, "21_vertex_input"};
    const vkw::Context& gpu = display.gpu;
    constexpr VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    const std::array states{vkw::upload(gpu, bodies, usage), vkw::upload(gpu, bodies, usage)};
    const auto layout = vkw::create_set_layout(gpu, 2);
    const std::array from{
        vkw::create_descriptor_set(gpu, layout, {vkw::whole(states[0]), vkw::whole(states[1])}),
        vkw::create_descriptor_set(gpu, layout, {vkw::whole(states[1]), vkw::whole(states[0])})};
    const auto falling = vkw::create_pipeline(gpu, layout, "vertex_input.spv", sizeof(float));
    const auto drawing = create_drawing(display);
    std::size_t latest = 0;
    display.show([&](const vkw::Frame& frame) {
        vkw::record_push(frame.commands, falling, frame.seconds);
        vkw::record_dispatch(frame.commands, falling, from.at(latest),
                             vkw::group_count(gpu, bodies.size(), 64));
        latest = 1 - latest;
        vkw::record_barrier(frame.commands, vkw::shader_write | vkw::Use{vertex_read.stage, 0},
                            vertex_read | vkw::shader_read | vkw::shader_write);
        vkw::record_pass(frame.commands, frame.target, frame.extent, [&] {
            vkw::record_bind(frame.commands, drawing);
            vkw::record_vertex_push(frame.commands, drawing,
                                    vkw::View{options, frame, {.radius = 0.03F}});
            record_balls(frame.commands, states.at(latest).handle,
                         static_cast<uint32_t>(bodies.size()));
        });
    });
    vkw::print_bodies(gpu, options, states.at(latest));
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(
        argc, argv,
        vkw::showing_usage("Lets balls fall round a centre.", {{"FILE", "As for chapter 21"}}),
        show);
}
