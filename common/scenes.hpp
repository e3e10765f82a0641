/// \file
/// Things to draw, for chapters whose subject is what happens before or after. Plumbing.
#pragma once

#include "common/drawing.hpp"

namespace vkw {

/// The most stars that fit the 16 KiB of uniform buffer that every device allows.
constexpr uint32_t most_stars = 1024;

/// Four numbers a star: x, y, radians a second, and a hue. From the first argument, or a galaxy.
std::vector<float> stars_from_file(const Options& options);

/// Coloured triangles, in the form that `shaders/common/scene.vert` reads.
struct Triangles {
    /// From a file of five numbers a corner (x, y, r, g, b) if there is an argument. Those stand
    /// still. Otherwise a flower, which turns.
    explicit Triangles(const Options& options);

    /// What the vertex shader is told at this moment.
    [[nodiscard]] std::array<float, 2> turn_and_squeeze(float time, VkExtent3D extent) const;

    uint32_t corners = 0;       ///< Three for each triangle.
    std::vector<float> uniform; ///< The whole uniform buffer.
    bool is_turning = false;    ///< Only the flower is.
};

/// Triangles, drawn by Vulkan.
class Scene {
public:
    /// For an image of `R8G8B8A8_UNORM`.
    Scene(const Context& gpu, const Options& options);

    /// Records a pass that draws them into an image that is #drawn_to.
    void record(const Frame& frame, const Image& target) const;

private:
    Triangles triangles_;
    Buffer buffer_;
    MixedSet bindings_;
    Pipeline pipeline_;
};

/// The same triangles, drawn by OpenGL.
class GlScene {
public:
    /// The context must be there already.
    explicit GlScene(const Options& options);

    /// Clears a framebuffer of this size, and draws them into it.
    void draw(const Moment& moment, uint32_t framebuffer, VkExtent3D extent) const;

private:
    Triangles triangles_;
    uint32_t program_;
    uint32_t buffer_ = 0;
};

} // namespace vkw
