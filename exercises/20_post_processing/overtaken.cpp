// 20_overtaken (fix). This OpenGL program has a barrier between the effect and the draw that shows
// it, and one frame alone is flawless. On a graphics card, the picture could show parts of two.
//
//   Try it:   ./workbook run 20_overtaken
//   Check it: ./workbook check 20_overtaken

#include "common/gl_display.hpp"
#include "common/scenes.hpp"

namespace {

void show(const vkw::Options& options) {
    const vkw::GlDisplay display{options, "20_overtaken"};
    const vkw::GlScene triangles{options};
    const VkExtent3D extent = display.showing.extent;
    const GLuint effect = vkw::create_gl_program({"overtaken.comp"});
    const GLuint screen =
        vkw::create_gl_program({"../common/screen.vert", "../common/screen.frag"});
    const GLuint scene = vkw::create_gl_texture(extent, GL_RGBA8);
    const GLuint result = vkw::create_gl_texture(extent, GL_RGBA8);
    const GLuint into_scene = vkw::create_gl_framebuffer(scene);
    glBindImageTexture(0, scene, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
    glBindImageTexture(1, result, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    glBindTexture(GL_TEXTURE_2D, result);

    display.show([&](const vkw::GlFrame& frame) {
        triangles.draw(frame, into_scene, extent);
        glUseProgram(effect);
        glDispatchCompute((extent.width + 7) / 8, (extent.height + 7) / 8, 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
        frame.bind();
        glUseProgram(screen);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(
        argc, argv,
        vkw::showing_usage("Post-processes a scene, on OpenGL.", {{"FILE", "As for chapter 20"}}),
        show);
}
