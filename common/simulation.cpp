#include "common/simulation.hpp"

#include "common/numbers.hpp"
#include "common/push_constants.hpp"
#include "common/staging.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace vkw {

std::vector<Body> bodies_from_file(const Options& options, const std::vector<Body>& fallback) {
    if (options.arguments.empty()) {
        return fallback;
    }
    const auto numbers = records_from_file(options, 0, 8, {});
    std::vector<Body> bodies;
    for (auto at = numbers.begin(); at != numbers.end(); at += 8) {
        bodies.push_back({{at[0], at[1], at[2], at[3]}, {at[4], at[5], at[6], at[7]}});
    }
    return bodies;
}

void print_bodies(const Context& gpu, const Options& options, const Buffer& bodies) {
    if (!options.arguments.empty()) {
        print_numbers("out:", download<float>(gpu, bodies));
    }
}

View::View(const Options& options, const Moment& moment, Look its_look)
    : camera{}, zoom{}, look{its_look} {
    const float angle = 0.6F + 0.1F * moment.time;
    const glm::vec3 eye = options.arguments.empty()
                              ? glm::vec3{3.2F * std::sin(angle), 1.5F, 3.2F * std::cos(angle)}
                              : glm::vec3{0, 0, 4};
    const float aspect =
        static_cast<float>(moment.extent.width) / static_cast<float>(moment.extent.height);
    glm::mat4 lens = glm::perspectiveRH_ZO(glm::radians(45.0F), aspect, 0.1F, 100.0F);
    lens[1][1] *= -1;
    camera = lens * glm::lookAt(eye, glm::vec3{0}, glm::vec3{0, 1, 0});
    zoom = {lens[0][0], lens[1][1]};
}

Pipeline create_body_pipeline(const Display& display) {
    return create_graphics_pipeline(
        display.gpu,
        {.vertex_shader = "../common/bodies.vert.spv",
         .fragment_shader = "../common/glow.frag.spv",
         .format = display.format,
         .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
         .adds = true,
         .push_bytes = sizeof(View),
         .bindings{{0, sizeof(Body), VK_VERTEX_INPUT_RATE_INSTANCE}},
         .attributes{{0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Body, position)},
                     {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Body, velocity)}}});
}

void record_bodies(const Frame& frame, const Pipeline& pipeline, const Buffer& bodies,
                   const View& view) {
    record_pass(frame.commands, frame.target, frame.extent, [&] {
        const VkDeviceSize start = 0;
        record_bind(frame.commands, pipeline);
        record_vertex_push(frame.commands, pipeline, view);
        vkCmdBindVertexBuffers(frame.commands, 0, 1, bodies.handle.address(), &start);
        vkCmdDraw(frame.commands, 4, static_cast<uint32_t>(bodies.size / sizeof(Body)), 0, 0);
    });
}

void simulate(const Options& options, const std::string& title, const Simulation& simulation) {
    constexpr Use vertex_read{VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
                              VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT};
    constexpr VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    if (simulation.width != 0 && simulation.bodies.size() % simulation.width != 0) {
        throw Error{"the bodies do not fill whole rows of that width."};
    }
    Display display{options, title};
    const Context& gpu = display.gpu;
    // The second starts empty, so that a shader must write all of every body.
    const Buffer first = upload(gpu, simulation.bodies, usage);
    const Buffer second = create_buffer(gpu, first.size, usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const auto layout = create_set_layout(gpu, 2);
    const std::array ways{create_descriptor_set(gpu, layout, {whole(first), whole(second)}),
                          create_descriptor_set(gpu, layout, {whole(second), whole(first)})};
    const Pipeline step = create_pipeline(gpu, layout, simulation.shader, sizeof(uint32_t));
    const Pipeline drawing = create_body_pipeline(display);
    const uint32_t groups = group_count(gpu, simulation.bodies.size(), 64);

    std::size_t steps = 0;
    display.show([&](const Frame& frame) {
        // With several steps to a frame, one of them writes the buffer that the last frame draws.
        record_barrier(frame.commands, {vertex_read.stage, 0}, {shader_write.stage, 0});
        record_push(frame.commands, step, simulation.width);
        for (uint32_t i = 0; i < simulation.steps_a_frame; ++i) {
            record_dispatch(frame.commands, step, ways.at(steps++ % 2), groups);
            record_barrier(frame.commands, shader_write, shader_read | shader_write | vertex_read);
        }
        record_bodies(frame, drawing, steps % 2 == 0 ? first : second,
                      {options, frame, simulation.look});
    });
    print_bodies(gpu, options, steps % 2 == 0 ? first : second);
}

} // namespace vkw
