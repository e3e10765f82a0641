/// \file
/// Bodies that stay on the GPU, are stepped by a shader, and are drawn. Taught in \ref ch21.
#pragma once

#include "common/drawing.hpp"

#include <glm/glm.hpp>

namespace vkw {

/// One element of the state. What the two `w`s mean is the simulation's own affair.
struct Body {
    glm::vec4 position{}; ///< y is up.
    glm::vec4 velocity{}; ///< It colours the body.
};

/// Eight numbers a body from the file that is the first argument, or else `fallback`.
std::vector<Body> bodies_from_file(const Options& options, const std::vector<Body>& fallback);

/// Prints `out:` and the state, if it came from a file.
void print_bodies(const Context& gpu, const Options& options, const Buffer& bodies);

/// How bodies look.
struct Look {
    float radius = 0.02F; ///< With 0, each has that of its `position.w`.
    float hot_speed = 1;  ///< The speed at which the colour stops changing.
};

/// The push constants of `shaders/common/bodies.vert`.
struct View {
    /// From above and to one side, going round. For bodies from a file, always from (0, 0, 4).
    View(const Options& options, const Moment& moment, Look its_look = {});

    glm::mat4 camera; ///< From the world to the frame.
    glm::vec2 zoom;   ///< How large a unit is at a distance of 1.
    Look look;        ///< As given.
};

/// A pipeline that draws each Body of a vertex buffer as a ball of light.
Pipeline create_body_pipeline(const Display& display);

/// Records a pass that draws all the bodies. It records no barrier.
void record_bodies(const Frame& frame, const Pipeline& pipeline, const Buffer& bodies,
                   const View& view);

/// A shader that has the last state at binding 0, the next at binding 1, and groups of 64.
struct Simulation {
    std::filesystem::path shader; ///< Compiled, and beside the executable.
    std::vector<Body> bodies;     ///< The first state.
    uint32_t steps_a_frame = 1;   ///< How many dispatches.
    Look look;                    ///< For drawing.
    uint32_t width = 0;           ///< Pushed to the shader, for bodies that are a grid.
};

/// Steps and draws it for every frame, and then calls print_bodies().
void simulate(const Options& options, const std::string& title, const Simulation& simulation);

} // namespace vkw
