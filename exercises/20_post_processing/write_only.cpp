// 20_write_only (fix). This OpenGL program inverts the scene in place, in one texture. OpenGL
// reports no error, and on this driver the picture is right. On another, it may be all white.
//
//   Try it:   ./workbook run 20_write_only
//   Check it: ./workbook check 20_write_only

#include "common/gl_display.hpp"
#include "common/scenes.hpp"

namespace {

void show(const vkw::Options& options) {
    const vkw::GlDisplay display{options, "20_write_only"};
    const vkw::GlScene triangles{options};
    const VkExtent3D extent = display.showing.extent;
    const GLuint effect = vkw::create_gl_program({"write_only.comp"});
    const GLuint screen =
        vkw::create_gl_program({"../common/screen.vert", "../common/screen.frag"});
    const GLuint scene = vkw::create_gl_texture(extent, GL_RGBA8);
    const GLuint into_scene = vkw::create_gl_framebuffer(scene);
    glBindImageTexture(0, scene, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);

    display.show([&](const vkw::GlFrame& frame) {
        triangles.draw(frame, into_scene, extent);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        glUseProgram(effect);
        glDispatchCompute((extent.width + 7) / 8, (extent.height + 7) / 8, 1);
        // This frame samples the texture next, and the one after it draws into it.
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
        frame.bind();
        glUseProgram(screen);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(
        argc, argv,
        vkw::showing_usage("Inverts a scene, on OpenGL.", {{"FILE", "As for chapter 20"}}), show);
}
