// Chapter 20: draw a scene into an image, invert that in a dispatch, and draw the result.

#include "chapters/20_post_processing/both.hpp"
#include "common/error.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace {

// [compare]
// Rounding may differ, and so may the owner of a pixel whose centre is on a triangle's edge.
void require_alike(const vkw::Picture& vulkan, const vkw::Picture& opengl) {
    const auto is_close = [](int a, int b) { return std::abs(a - b) <= 2; };
    std::size_t differing = 0;
    for (std::size_t i = 0; i < vulkan.pixels.size(); ++i) {
        differing += std::ranges::equal(vulkan.pixels[i], opengl.pixels[i], is_close) ? 0U : 1U;
    }
    fmt::print("{} of {} pixels differ between Vulkan and OpenGL.\n", differing,
               vulkan.pixels.size());
    if (differing > vulkan.pixels.size() / 100) {
        throw vkw::Error{"that is more than edges can explain."};
    }
}
// [compare]

void show(vkw::Options options) {
    if (options.has("--compare")) {
        options.values.try_emplace("--output", "out.png");
    }
    const auto picture =
        options.has("--opengl") ? render_with_opengl(options) : render_with_vulkan(options);
    if (options.has("--compare")) {
        require_alike(picture, options.has("--opengl") ? render_with_vulkan(options)
                                                       : render_with_opengl(options));
    }
    if (!picture.pixels.empty()) {
        vkw::write_png(vkw::Showing{options}.output, picture);
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::showing_usage(
        "Draws triangles, and inverts their colours in a compute shader.",
        {{"FILE", "x, y, r, g and b for each corner of each triangle (default: a flower)"},
         {"--opengl", "Use OpenGL in place of Vulkan"},
         {"--compare", "Use both, off screen, and compare their pixels"}});
    return vkw::run(argc, argv, usage, show);
}
