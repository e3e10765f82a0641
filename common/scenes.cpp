#include "common/scenes.hpp"

#include "common/gl_display.hpp"
#include "common/numbers.hpp"
#include "common/staging.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace vkw {
namespace {

constexpr uint32_t most_corners = 510;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;

float fraction(float x) {
    return x - std::floor(x);
}

// Stars of one arm share a speed, more or less, so the arms last for a while before they wind up.
std::vector<float> galaxy() {
    std::vector<float> stars;
    for (uint32_t i = 0; i < most_stars; ++i) {
        const auto number = static_cast<float>(i);
        const float radius = 0.03F + 0.92F * std::pow(number / most_stars, 0.8F);
        const float scatter =
            fraction(number * number * 0.7548777F) + fraction(number * 0.5698403F) - 1;
        const float angle = static_cast<float>(i % 3) * full_turn / 3 - 4 * radius + 0.5F * scatter;
        stars.insert(stars.end(), {radius * std::cos(angle), radius * std::sin(angle),
                                   0.5F + 0.15F * (1 - radius), radius + 0.15F * scatter});
    }
    return stars;
}

std::vector<float> flower() {
    std::vector<float> corners;
    constexpr int petals = 160;
    for (int petal = petals; petal > 0; --petal) {
        const float share = static_cast<float>(petal) / petals;
        const float angle = static_cast<float>(petal) * 2.399963F; // The golden angle.
        const auto add = [&](float radius, float aside, float light) {
            corners.insert(corners.end(),
                           {radius * std::cos(angle + aside), radius * std::sin(angle + aside),
                            light, light * (0.95F - 0.75F * share),
                            light * (0.15F + 0.5F * share)});
        };
        add(0.97F * std::sqrt(share), 0, 1);
        add(0.55F * std::sqrt(share), -0.36F, 0.35F);
        add(0.55F * std::sqrt(share), 0.36F, 0.6F);
    }
    return corners;
}

} // namespace

std::vector<float> stars_from_file(const Options& options) {
    auto stars = records_from_file(options, 0, 4, galaxy());
    if (stars.size() / 4 > most_stars) {
        throw Error{
            fmt::format("{} stars are too many. Give {} at most.", stars.size() / 4, most_stars)};
    }
    return stars;
}

Triangles::Triangles(const Options& options) : is_turning{options.arguments.empty()} {
    const auto numbers = records_from_file(options, 0, 15, flower());
    if (numbers.size() / 5 > most_corners) {
        throw Error{fmt::format("{} triangles are too many. Give {} at most.", numbers.size() / 15,
                                most_corners / 3)};
    }
    for (auto at = numbers.begin(); at != numbers.end(); at += 5, ++corners) {
        uniform.insert(uniform.end(), {at[0], at[1], 0, 0, at[2], at[3], at[4], 1});
    }
    uniform.resize(std::size_t{8} * most_corners);
}

std::array<float, 2> Triangles::turn_and_squeeze(float time, VkExtent3D extent) const {
    if (!is_turning) {
        return {0, 1};
    }
    return {0.3F * time, static_cast<float>(extent.height) / static_cast<float>(extent.width)};
}

Scene::Scene(const Context& gpu, const Options& options)
    : triangles_{options}, buffer_{upload(gpu, triangles_.uniform,
                                          VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT)},
      bindings_{create_mixed_set(gpu, {{.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                        .range = whole(buffer_),
                                        .stages = VK_SHADER_STAGE_VERTEX_BIT}})},
      pipeline_{create_graphics_pipeline(gpu, {.vertex_shader = "../common/scene.vert.spv",
                                               .fragment_shader = "../common/scene.frag.spv",
                                               .format = VK_FORMAT_R8G8B8A8_UNORM,
                                               .set_layout = bindings_.layout,
                                               .push_bytes = 2 * sizeof(float)})} {}

void Scene::record(const Frame& frame, const Image& target) const {
    record_pass(frame.commands, target.view, target.extent, [&] {
        record_bind(frame.commands, pipeline_, bindings_.set.handle);
        record_vertex_push(frame.commands, pipeline_,
                           triangles_.turn_and_squeeze(frame.time, frame.extent));
        vkCmdDraw(frame.commands, triangles_.corners, 1, 0, 0);
    });
}

GlScene::GlScene(const Options& options)
    : triangles_{options}, program_{create_gl_program(
                               {"../common/scene.vert", "../common/scene.frag"})} {
    glGenBuffers(1, &buffer_);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer_);
    glBufferData(GL_UNIFORM_BUFFER,
                 static_cast<GLsizeiptr>(triangles_.uniform.size() * sizeof(float)),
                 triangles_.uniform.data(), GL_STATIC_DRAW);
}

void GlScene::draw(const Moment& moment, uint32_t framebuffer, VkExtent3D extent) const {
    GlFrame{{.extent = extent}, framebuffer}.bind();
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(program_);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer_);
    glUniform2fv(0, 1, triangles_.turn_and_squeeze(moment.time, moment.extent).data());
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(triangles_.corners));
}

} // namespace vkw
