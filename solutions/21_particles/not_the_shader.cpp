// 21_not_the_shader (fix). Chapter 19's barrier has been copied here, with the access changed to
// suit a storage buffer. The picture is right. But this vertex shader has no descriptors at all.
//
//   Try it:   ./workbook run 21_not_the_shader
//   Check it: ./workbook check 21_not_the_shader

#include "common/push_constants.hpp"
#include "common/simulation.hpp"
#include "common/staging.hpp"

namespace {

// SOLUTION
constexpr vkw::Use vertex_read{VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
                               VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT};
// STARTER
// constexpr vkw::Use vertex_read{VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT,
//                                VK_ACCESS_2_SHADER_STORAGE_READ_BIT};
// END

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
    vkw::Display display{options, "21_not_the_shader"};
    const vkw::Context& gpu = display.gpu;
    constexpr VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    const std::array states{vkw::upload(gpu, bodies, usage), vkw::upload(gpu, bodies, usage)};
    const auto layout = vkw::create_set_layout(gpu, 2);
    const std::array from{
        vkw::create_descriptor_set(gpu, layout, {vkw::whole(states[0]), vkw::whole(states[1])}),
        vkw::create_descriptor_set(gpu, layout, {vkw::whole(states[1]), vkw::whole(states[0])})};
    const auto falling = vkw::create_pipeline(gpu, layout, "not_the_shader.spv", sizeof(float));
    const auto drawing = vkw::create_body_pipeline(display);
    std::size_t latest = 0;
    display.show([&](const vkw::Frame& frame) {
        vkw::record_push(frame.commands, falling, frame.seconds);
        vkw::record_dispatch(frame.commands, falling, from.at(latest),
                             vkw::group_count(gpu, bodies.size(), 64));
        latest = 1 - latest;
        vkw::record_barrier(frame.commands, vkw::shader_write | vkw::Use{vertex_read.stage, 0},
                            vertex_read | vkw::shader_read | vkw::shader_write);
        vkw::record_bodies(frame, drawing, states.at(latest), {options, frame, {.radius = 0.03F}});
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
