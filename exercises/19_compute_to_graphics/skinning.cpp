// 19_skinning: the frame. It is complete; the task is in skinning.comp.

#include "common/dots.hpp"
#include "common/numbers.hpp"
#include "common/staging.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace {

// Each bone bends at its own start, and carries the ones after it.
std::vector<glm::mat4> pose(uint64_t frame) {
    const float bend = 0.25F * std::sin(0.05F * static_cast<float>(frame + 1));
    std::vector<glm::mat4> bones;
    glm::mat4 carried{1};
    for (const float start : {-0.8F, -0.4F, 0.0F, 0.4F}) {
        const glm::vec3 joint{start, 0, 0};
        carried =
            glm::translate(glm::rotate(glm::translate(carried, joint), bend, {0, 0, 1}), -joint);
        bones.push_back(carried);
    }
    return bones;
}

std::vector<float> arm() {
    std::vector<float> numbers;
    for (int ring = 0; ring < 50; ++ring) {
        const float along = static_cast<float>(ring) / 49;
        const glm::vec4 nearness =
            glm::exp(-glm::abs(glm::vec4{0.125F, 0.375F, 0.625F, 0.875F} - along) * 14.0F);
        const glm::vec4 weights = nearness / glm::dot(nearness, glm::vec4{1});
        for (int across = -4; across <= 4; ++across) {
            numbers.insert(numbers.end(), {1.6F * along - 0.8F,
                                           static_cast<float>(across) * 0.04F * (1.1F - along), 0,
                                           along, weights.x, weights.y, weights.z, weights.w});
        }
    }
    return numbers;
}

void show_arm(const vkw::Options& options) {
    const auto numbers = vkw::records_from_file(options, 0, 8, arm());
    vkw::Display display{options, "19_skinning"};
    const vkw::Context& gpu = display.gpu;
    const auto vertices = vkw::upload(gpu, numbers);
    const auto skin = vkw::upload(gpu, std::vector<float>(numbers.size() / 2));
    // The CPU writes a pose while the last frame may be reading its own, so each slot has one.
    std::vector<vkw::Buffer> poses;
    std::vector<vkw::MixedSet> sets;
    for (std::size_t slot = 0; slot < vkw::frames_in_flight; ++slot) {
        poses.push_back(vkw::create_buffer(
            gpu, 4 * sizeof(glm::mat4), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
            VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT));
        sets.push_back(vkw::create_mixed_set(
            gpu, {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, vkw::whole(vertices)},
                  {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, vkw::whole(poses[slot])},
                  {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, vkw::whole(skin)}}));
    }
    const auto skinning = vkw::create_pipeline(gpu, sets[0].layout, "skinning.spv");
    const vkw::Dots dots{display, skin};
    const vkw::Use drawing{VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT,
                           VK_ACCESS_2_SHADER_STORAGE_READ_BIT};
    display.show([&](const vkw::Frame& frame) {
        vkw::write(poses[frame.slot], pose(frame.number));
        vkw::record_barrier(frame.commands, vkw::shader_write | drawing,
                            vkw::shader_read | vkw::shader_write);
        vkw::record_dispatch(frame.commands, skinning, sets[frame.slot].set,
                             vkw::group_count(gpu, numbers.size() / 8, 64));
        vkw::record_barrier(frame.commands, vkw::shader_write, drawing);
        dots.record(frame);
    });
    if (!options.arguments.empty()) {
        vkw::print_numbers("out:", vkw::download<float>(gpu, skin));
    }
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(
        argc, argv,
        vkw::showing_usage("Bends an arm.", {{"FILE", "Eight numbers for each vertex"}}), show_arm);
}
