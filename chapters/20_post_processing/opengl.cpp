#include "chapters/20_post_processing/both.hpp"
#include "common/gl_display.hpp"
#include "common/scenes.hpp"

vkw::Picture render_with_opengl(const vkw::Options& options) {
    const vkw::GlDisplay display{options, "20 Post-processing, on OpenGL"};
    const vkw::GlScene triangles{options};
    const VkExtent3D extent = display.showing.extent;
    const GLuint inverting = vkw::create_gl_program({"invert.comp"});
    const GLuint covering =
        vkw::create_gl_program({"../common/screen.vert", "../common/screen.frag"});

    // [images]
    const GLuint scene = vkw::create_gl_texture(extent, GL_RGBA8);
    const GLuint result = vkw::create_gl_texture(extent, GL_RGBA8);
    const GLuint into_scene = vkw::create_gl_framebuffer(scene);
    glBindImageTexture(0, scene, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
    glBindImageTexture(1, result, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    glBindTexture(GL_TEXTURE_2D, result);
    // [images]

    // [frame]
    return display.render([&](const vkw::GlFrame& frame) {
        triangles.draw(frame, into_scene, extent);

        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        glUseProgram(inverting);
        glDispatchCompute((extent.width + 7) / 8, (extent.height + 7) / 8, 1);

        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
        frame.bind();
        glUseProgram(covering);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
    // [frame]
}
