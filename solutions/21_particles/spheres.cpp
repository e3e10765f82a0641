// 21_spheres: the frame. It is complete; the task is in spheres.comp.

#include "common/simulation.hpp"

namespace {

std::vector<vkw::Body> first_state() {
    std::vector<vkw::Body> bodies;
    for (int i = 0; i < 150; ++i) { // A loose block, thrown at a wall.
        const glm::vec3 place =
            glm::vec3{i % 5, i / 25, i / 5 % 5} * 0.26F - glm::vec3{0.8F, 0.5F, 0.5F};
        const float wobble = std::sin(static_cast<float>(i * i));
        bodies.push_back(
            {{place, 0.1F + 0.025F * wobble}, {1.5F, 0.3F * wobble, 0.4F * wobble, 0}});
    }
    return bodies;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::showing_usage("Simulates and draws.", {{"FILE", "Eight numbers a body"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        vkw::simulate(options, "21_spheres",
                      {.shader = "spheres.spv",
                       .bodies = vkw::bodies_from_file(options, first_state()),
                       .steps_a_frame = 8,
                       .look{.radius = 0, .hot_speed = 2.5F}});
    });
}
