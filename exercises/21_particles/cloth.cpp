// 21_cloth: the frame. It is complete; the task is in cloth.comp.

#include "common/simulation.hpp"

namespace {

std::vector<vkw::Body> first_state() {
    std::vector<vkw::Body> bodies;
    for (int row = 0; row < 40; ++row) { // Held out flat by four pegs, and let go.
        for (int column = 0; column < 40; ++column) {
            const bool is_pinned = row == 0 && column % 13 == 0;
            bodies.push_back({{0.04F * static_cast<float>(column) - 0.78F, 0.9F,
                               0.04F * static_cast<float>(row) - 0.4F, is_pinned ? 0 : 1}});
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
        vkw::simulate(options, "21_cloth",
                      {.shader = "cloth.spv",
                       .bodies = vkw::bodies_from_file(options, first_state()),
                       .steps_a_frame = 8,
                       .look{.radius = 0.018F, .hot_speed = 2},
                       .width = options.count(1, 40)});
    });
}
