// Textures: how a program has them bound, and the draws and calls that use them.

#include "tools/inspector/opengl/program.hpp"

#include <array>

namespace inspector::opengl {
namespace {

GLint integer(GLenum name) {
    GLint value = 0;
    DRIVER(glGetIntegerv)(name, &value);
    return value;
}

GLint integer_at(GLenum name, GLint index) {
    GLint value = 0;
    DRIVER(glGetIntegeri_v)(name, static_cast<GLuint>(index), &value);
    return value;
}

Json describe_image(GLint unit) {
    const auto texture = static_cast<GLuint>(integer_at(GL_IMAGE_BINDING_NAME, unit));
    GLint own_format = 0;
    if (texture != 0) {
        DRIVER(glGetTextureLevelParameteriv)
        (texture, integer_at(GL_IMAGE_BINDING_LEVEL, unit), GL_TEXTURE_INTERNAL_FORMAT,
         &own_format);
    }
    return {{"is_image", true},
            {"texture", texture},
            {"access", integer_at(GL_IMAGE_BINDING_ACCESS, unit)},
            {"format", integer_at(GL_IMAGE_BINDING_FORMAT, unit)},
            {"texture_format", own_format}};
}

Json describe_sampler(GLint unit) {
    const auto active = static_cast<GLenum>(integer(GL_ACTIVE_TEXTURE));
    DRIVER(glActiveTexture)(GL_TEXTURE0 + static_cast<GLenum>(unit));
    const GLint texture = integer(GL_TEXTURE_BINDING_2D);
    DRIVER(glActiveTexture)(active);
    return {{"is_image", false}, {"texture", texture}};
}

// Its first colour attachment, or 0 if that is not a texture.
GLint attached_to(GLint framebuffer) {
    const auto ask = [&](GLenum name) {
        GLint value = 0;
        DRIVER(glGetNamedFramebufferAttachmentParameteriv)
        (static_cast<GLuint>(framebuffer), GL_COLOR_ATTACHMENT0, name, &value);
        return value;
    };
    return framebuffer != 0 && ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE
               ? ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
               : 0;
}

void log_texture_use(const char* function, GLint texture, bool is_through_a_framebuffer) {
    log("glUseTexture", {{"function", function},
                         {"texture", texture},
                         {"is_through_a_framebuffer", is_through_a_framebuffer}});
}

void log_framebuffer_use(const char* function, GLenum binding) {
    log_texture_use(function, attached_to(integer(binding)), true);
}

Json vertex_buffers() {
    Json buffers = Json::array();
    for (GLuint i = 0; i < 16 && integer(GL_VERTEX_ARRAY_BINDING) != 0; ++i) {
        std::array<GLint, 2> answers{};
        DRIVER(glGetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, answers.data());
        DRIVER(glGetVertexAttribiv)(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &answers[1]);
        if (answers[0] != 0) {
            buffers.push_back(answers[1]);
        }
    }
    return buffers;
}

void log_draw(const char* function) {
    const GLuint program = current_program(GL_FRAGMENT_SHADER);
    log_framebuffer_use(function, GL_DRAW_FRAMEBUFFER_BINDING);
    log("glDraw", {{"blocks", blocks_of(program)},
                   {"textures", textures_of(program)},
                   {"vertex_buffers", vertex_buffers()},
                   {"source", source_of(program)}});
}

} // namespace

Json textures_of(GLuint program) {
    Json textures = Json::array();
    GLint count = 0;
    if (program != 0) {
        DRIVER(glGetProgramInterfaceiv)(program, GL_UNIFORM, GL_ACTIVE_RESOURCES, &count);
    }
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        const std::array<GLenum, 2> asked{GL_TYPE, GL_LOCATION};
        std::array<GLint, 2> answers{};
        DRIVER(glGetProgramResourceiv)
        (program, GL_UNIFORM, index, 2, asked.data(), 2, nullptr, answers.data());
        const auto [type, location] = answers;
        const bool is_image =
            type == GL_IMAGE_2D || type == GL_INT_IMAGE_2D || type == GL_UNSIGNED_INT_IMAGE_2D;
        if (!is_image && type != GL_SAMPLER_2D && type != GL_INT_SAMPLER_2D &&
            type != GL_UNSIGNED_INT_SAMPLER_2D) {
            continue;
        }
        GLint unit = 0;
        DRIVER(glGetUniformiv)(program, location, &unit);
        std::array<char, 128> name{};
        DRIVER(glGetProgramResourceName)
        (program, GL_UNIFORM, index, name.size(), nullptr, name.data());
        textures.push_back(is_image ? describe_image(unit) : describe_sampler(unit));
        textures.back()["name"] = name.data();
    }
    return textures;
}

// Calls `before`, and then the driver.
#define NOTING_HOOK(name, before)                                                                  \
    GL_HOOK(name, [](auto... arguments) {                                                          \
        before;                                                                                    \
        DRIVER(name)(arguments...);                                                                \
    })

#define DRAW_HOOK(name) NOTING_HOOK(name, log_draw(#name))
#define FRAMEBUFFER_HOOK(name, binding) NOTING_HOOK(name, log_framebuffer_use(#name, binding))
#define BOUND_TEXTURE_HOOK(name)                                                                   \
    NOTING_HOOK(name, log_texture_use(#name, integer(GL_TEXTURE_BINDING_2D), false))
#define NAMED_TEXTURE_HOOK(name)                                                                   \
    GL_HOOK(name, [](GLuint texture, auto... arguments) {                                          \
        log_texture_use(#name, static_cast<GLint>(texture), false);                                \
        DRIVER(name)(texture, arguments...);                                                       \
    })

std::span<const Hook> texture_hooks() {
    static const std::array hooks{
        DRAW_HOOK(glDrawArrays),
        DRAW_HOOK(glDrawArraysInstanced),
        DRAW_HOOK(glDrawElements),
        DRAW_HOOK(glDrawElementsInstanced),
        FRAMEBUFFER_HOOK(glClear, GL_DRAW_FRAMEBUFFER_BINDING),
        FRAMEBUFFER_HOOK(glReadPixels, GL_READ_FRAMEBUFFER_BINDING),
        FRAMEBUFFER_HOOK(glBlitFramebuffer, GL_READ_FRAMEBUFFER_BINDING),
        BOUND_TEXTURE_HOOK(glGetTexImage),
        BOUND_TEXTURE_HOOK(glTexSubImage2D),
        NAMED_TEXTURE_HOOK(glGetTextureImage),
        NAMED_TEXTURE_HOOK(glTextureSubImage2D),
        GL_HOOK(glDeleteTextures,
                [](GLsizei count, const GLuint* names) {
                    for (GLsizei i = 0; i < count; ++i) {
                        log("glDeleteTextures", {{"texture", names[i]}});
                    }
                    DRIVER(glDeleteTextures)(count, names);
                }),
    };
    return hooks;
}

} // namespace inspector::opengl
