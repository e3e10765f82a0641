// 21_fluid: the frame. It is complete; the task is in fluid.comp.

#include "common/simulation.hpp"

namespace {

std::vector<vkw::Body> first_state() {
    std::vector<vkw::Body> bodies;
    for (int row = 0; row < 72; ++row) { // Still, but for one heap of water.
        for (int column = 0; column < 72; ++column) {
            const glm::vec2 place = glm::vec2{column, row} / 30.0F - 1.2F;
            const glm::vec2 from_heap = place - glm::vec2{0.3F, -0.2F};
            bodies.push_back(
                {{place.x, 1.6F * std::exp(-45 * glm::dot(from_heap, from_heap)), place.y, 0}});
        }
    }
    return bodies;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::showing_usage("Simulates and draws.",
                           {{"FILE", "Eight numbers a body"}, {"WIDTH", "How many are in a row"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        vkw::simulate(options, "21_fluid",
                      {.shader = "fluid.spv",
                       .bodies = vkw::bodies_from_file(options, first_state()),
                       .steps_a_frame = 1,
                       .look{.radius = 0.013F, .hot_speed = 0.04F},
                       .width = options.count(1, 72)});
    });
}
