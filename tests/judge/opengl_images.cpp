#include "tests/judge/opengl_images.hpp"

#include "tests/judge/opengl_source.hpp"
#include "tests/judge/verdict.hpp"

#include <GL/glcorearb.h>

namespace judge {
namespace {

struct Format {
    GLenum value;
    std::string_view qualifier;
    int bytes;
};

// The usual ones. Any other is let be.
constexpr auto formats = std::to_array<Format>({
    {GL_RGBA32F, "rgba32f", 16},
    {GL_RGBA16F, "rgba16f", 8},
    {GL_RG32F, "rg32f", 8},
    {GL_R32F, "r32f", 4},
    {GL_RGBA16, "rgba16", 8},
    {GL_RGBA8, "rgba8", 4},
    {GL_R8, "r8", 1},
    {GL_RGBA32UI, "rgba32ui", 16},
    {GL_RGBA8UI, "rgba8ui", 4},
    {GL_R32UI, "r32ui", 4},
    {GL_R32I, "r32i", 4},
});

const Format* format_called(GLenum value) {
    const auto* found = std::ranges::find(formats, value, &Format::value);
    return found != formats.end() ? found : nullptr;
}

void require_suited(const Json& bound, const ImageInShader& image) {
    const std::string name = excerpt(bound["name"].get<std::string>());
    require(
        bound["texture"] != 0, "an image has no texture",
        "Nothing is bound to the unit of `{}`. Give glBindImageTexture the number of its binding.",
        name);
    const bool is_denied_loads = image.is_loaded && bound["access"] == GL_WRITE_ONLY;
    require(
        !is_denied_loads && !(image.is_stored && bound["access"] == GL_READ_ONLY),
        "an image is used in a way that it was not bound for",
        "The shader {} `{}`, which glBindImageTexture bound as {}. That is undefined, and OpenGL "
        "reports no error. Mesa does it anyway, and a graphics card need not. For both, bind it as "
        "GL_READ_WRITE.",
        is_denied_loads ? "loads from" : "stores to", name,
        is_denied_loads ? "GL_WRITE_ONLY" : "GL_READ_ONLY");
    const Format* const unit = format_called(bound["format"]);
    const Format* const texture = format_called(bound["texture_format"]);
    constexpr const char* mismatch = "an image's formats disagree";
    if (unit != nullptr) {
        require(
            image.qualifier.empty() || image.qualifier == unit->qualifier, mismatch,
            "The shader declares `{}` as {}, and glBindImageTexture bound it as {}. They must be "
            "the same, or what is loaded and stored is undefined.",
            name, image.qualifier, unit->qualifier);
    }
    if (unit != nullptr && texture != nullptr) {
        require(
            unit->bytes == texture->bytes, mismatch,
            "glBindImageTexture bound `{}` as {}, and its texture is {}. Their texels differ in "
            "size, so a load gives 0 and a store does nothing.",
            name, unit->qualifier, texture->qualifier);
    }
}

} // namespace

ImageInShader image_in_shader(const std::string& source, const std::string& name) {
    ImageInShader image;
    for (const std::string& statement : split(preprocessed(source), ";{}")) {
        const auto words = split(statement, " \t\r\n(),=+-*/[]<>?:!&|");
        for (std::size_t i = 1; i < words.size(); ++i) {
            if (words[i] != name) {
                continue;
            }
            const bool is_atomic = words[i - 1].starts_with("imageAtomic");
            image.is_loaded |= is_atomic || words[i - 1] == "imageLoad";
            image.is_stored |= is_atomic || words[i - 1] == "imageStore";
            for (const Format& format : formats) {
                if (words[i - 1].ends_with("image2D") &&
                    std::ranges::count(words, format.qualifier) > 0) {
                    image.qualifier = format.qualifier;
                }
            }
        }
    }
    return image;
}

void require_images_bound_to_suit(const Run& run) {
    for (const Json& call : run.calls()) {
        for (const Json& bound : call.value("textures", Json::array())) {
            if (bound["is_image"]) {
                require_suited(bound, image_in_shader(call["source"], bound["name"]));
            }
        }
    }
}

} // namespace judge
