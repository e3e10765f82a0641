// 21_n_body: the frame. It is complete; the task is in n_body.comp.

#include "common/simulation.hpp"

namespace {

std::vector<vkw::Body> first_state() {
    std::vector<vkw::Body> bodies;
    for (const float side : {-1.0F, 1.0F}) { // Two galaxies, each a heavy centre and a disc.
        const glm::vec4 centre{0.8F * side, 0, 0.25F * side, 0};
        const glm::vec4 drift{-0.12F * side, 0, 0.22F * side, 0};
        bodies.push_back({centre + glm::vec4{0, 0, 0, 0.4F}, drift});
        for (int i = 1; i < 400; ++i) {
            const float radius = 0.12F + 0.001F * static_cast<float>(i);
            const glm::vec4 out{std::cos(2.4F * static_cast<float>(i)), 0,
                                std::sin(2.4F * static_cast<float>(i)), 0};
            const float speed = radius * std::sqrt(0.4F / std::pow(radius * radius + 0.01F, 1.5F));
            bodies.push_back({centre + radius * out + glm::vec4{0, 0, 0, 0.00005F},
                              drift + speed * glm::vec4{-out.z, 0, out.x, 0}});
        }
    }
    return bodies;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::showing_usage("Simulates and draws.", {{"FILE", "Eight numbers a body"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        vkw::simulate(options, "21_n_body",
                      {.shader = "n_body.spv",
                       .bodies = vkw::bodies_from_file(options, first_state()),
                       .steps_a_frame = 2,
                       .look{.radius = 0.018F, .hot_speed = 1.8F}});
    });
}
