// Chapter 19: a dispatch moves the texels of a buffer, and a draw reads that buffer as uniforms.

#include "common/push_constants.hpp"
#include "common/scenes.hpp"
#include "common/staging.hpp"
#include "common/texels.hpp"

namespace {

// [buffer]
vkw::Buffer upload_stars(const vkw::Context& gpu, std::vector<float> stars) {
    stars.resize(std::size_t{4} * vkw::most_stars); // As long as the shader's array.
    return vkw::upload(
        gpu, stars, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
}
// [buffer]

// [barriers]
constexpr vkw::Use uniform_read{VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT,
                                VK_ACCESS_2_UNIFORM_READ_BIT};

// The last frame may still be drawing the stars, and this dispatch reads what the last one wrote.
void record_hand_back(VkCommandBuffer commands) {
    vkw::record_barrier(commands, vkw::shader_write | vkw::Use{uniform_read.stage, 0},
                        vkw::shader_read | vkw::shader_write);
}

void record_hand_over(VkCommandBuffer commands) {
    vkw::record_barrier(commands, vkw::shader_write, uniform_read);
}
// [barriers]

void show_stars(const vkw::Options& options) {
    const auto numbers = vkw::stars_from_file(options);
    const auto count = static_cast<uint32_t>(numbers.size() / 4);
    vkw::Display display{options, "19 Compute to graphics"};
    const vkw::Context& gpu = display.gpu;
    const auto stars = upload_stars(gpu, numbers);

    // [two-sets]
    const auto view = vkw::create_view(gpu, stars, VK_FORMAT_R32G32B32A32_SFLOAT, 16,
                                       VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT);
    const auto as_texels = vkw::create_mixed_set(
        gpu, {{.type = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, .view = view}});
    const auto as_uniforms = vkw::create_mixed_set(gpu, {{.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                                          .range = vkw::whole(stars),
                                                          .stages = VK_SHADER_STAGE_VERTEX_BIT}});
    // [two-sets]

    // [pipelines]
    const auto turning = vkw::create_pipeline(gpu, as_texels.layout, "turn.spv", sizeof(float));
    const vkw::Drawing glowing_squares{
        .vertex_shader = "star.vert.spv",
        .fragment_shader = "star.frag.spv",
        .format = display.format,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        .adds = true,
        .set_layout = as_uniforms.layout,
        .push_bytes = sizeof(VkExtent2D),
    };
    const auto drawing = vkw::create_graphics_pipeline(gpu, glowing_squares);
    // [pipelines]

    // [frame]
    display.show([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        record_hand_back(commands);
        vkw::record_push(commands, turning, frame.seconds);
        vkw::record_dispatch(commands, turning, as_texels.set, vkw::group_count(gpu, count, 64));

        record_hand_over(commands);
        vkw::record_pass(commands, frame.target, frame.extent, [&] {
            vkw::record_bind(commands, drawing, as_uniforms.set.handle);
            vkw::record_vertex_push(commands, drawing,
                                    VkExtent2D{frame.extent.width, frame.extent.height});
            vkCmdDraw(commands, 4, count, 0, 0);
        });
    });
    // [frame]
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::showing_usage(
        "Turns stars about the centre, and draws them.",
        {{"FILE", "x, y, radians a second and a hue, for each star (default: a galaxy)"}});
    return vkw::run(argc, argv, usage, show_stars);
}
