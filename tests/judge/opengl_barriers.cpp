#include "tests/judge/opengl_barriers.hpp"

#include "tests/judge/objects.hpp"
#include "tests/judge/opengl_images.hpp"
#include "tests/judge/text.hpp"

#include <GL/glcorearb.h>
#include <fmt/format.h>

namespace judge {
namespace {

struct Bit {
    GLbitfield value;
    const char* name;
};

#define BIT(name)                                                                                  \
    { name, #name }
constexpr Bit for_storage BIT(GL_SHADER_STORAGE_BARRIER_BIT);
constexpr Bit for_uniforms BIT(GL_UNIFORM_BARRIER_BIT);
constexpr Bit for_vertices BIT(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
constexpr Bit for_buffer_calls BIT(GL_BUFFER_UPDATE_BARRIER_BIT);
constexpr Bit for_images BIT(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
constexpr Bit for_samplers BIT(GL_TEXTURE_FETCH_BARRIER_BIT);
constexpr Bit for_framebuffers BIT(GL_FRAMEBUFFER_BARRIER_BIT);
constexpr Bit for_texture_calls BIT(GL_TEXTURE_UPDATE_BARRIER_BIT);

// A use of a buffer or a texture, and the bits that have followed it.
struct Use {
    Range range;
    bool is_write = false;
    std::string text;
    GLbitfield bits = 0;
};

Range range_of(const Json& use) {
    return {use["buffer"], use["offset"], use["size"]};
}

// Textures and buffers are numbered apart, so a texture's number is moved out of the buffers' way.
constexpr Id first_texture = Id{1} << 32;

Range range_of_texture(const Json& use) {
    return {first_texture + use["texture"].get<Id>(), 0, 1};
}

class Follower {
public:
    std::optional<std::string> gap;

    void follow(const Json& call) {
        const std::string name = call["call"];
        if (name == "glMemoryBarrier") {
            for (Use& use : uses_) {
                use.bits |= call["bits"].get<GLbitfield>();
            }
        } else if (name == "glBufferData" || name == "glDeleteTextures") {
            const Id renewed =
                name == "glBufferData" ? call["buffer"].get<Id>() : range_of_texture(call).buffer;
            std::erase_if(uses_, [&](const Use& use) { return use.range.buffer == renewed; });
        } else if (name == "glUseBuffer") {
            judge({range_of(call), false, call["function"].get<std::string>() + " follows"},
                  for_buffer_calls);
        } else if (name == "glUseTexture") {
            judge({range_of_texture(call), false, call["function"].get<std::string>() + " follows"},
                  call["is_through_a_framebuffer"] ? for_framebuffers : for_texture_calls);
        } else if (name == "glDispatchCompute") {
            follow_shaders(call, fmt::format("dispatch {}", ++dispatches_));
        } else if (name == "glDraw") {
            follow_shaders(call, fmt::format("draw {}", ++draws_));
        }
    }

private:
    void follow_shaders(const Json& call, const std::string& command) {
        std::vector<Use> own;
        const auto add = [&](const Range& range, bool is_write, const std::string& what,
                             Bit needed) {
            const Use use{range, is_write,
                          fmt::format("{} {} {}", command, is_write ? "writes" : "reads", what)};
            judge(use, needed);
            // A later shader's store could overtake any of these.
            if (needed.value == for_storage.value || needed.value == for_images.value ||
                needed.value == for_samplers.value) {
                own.push_back(use);
            }
        };
        for (const Json& block : call["blocks"]) {
            const bool is_storage = block["is_storage"];
            add(range_of(block), is_storage && block.value("is_changed", false),
                "block " + excerpt(block["name"].get<std::string>()),
                is_storage ? for_storage : for_uniforms);
        }
        for (const Json& texture : call["textures"]) {
            const std::string name = excerpt(texture["name"].get<std::string>());
            if (texture["is_image"]) {
                add(range_of_texture(texture),
                    image_in_shader(call["source"], texture["name"]).is_stored, "image " + name,
                    for_images);
            } else {
                add(range_of_texture(texture), false, "sampler " + name, for_samplers);
            }
        }
        for (const Id buffer : call.value("vertex_buffers", Json::array())) {
            add({buffer, 0, INT32_MAX}, false, "its vertices", for_vertices);
        }
        uses_.insert(uses_.end(), own.begin(), own.end());
    }

    void judge(const Use& next, Bit needed) {
        for (const Use& use : uses_) {
            if (!gap && (use.is_write || next.is_write) && use.range.overlaps(next.range) &&
                (use.bits & needed.value) == 0) {
                gap = fmt::format(
                    "  {}\n  {}\nThat is the same {}, so {} belongs between them. {} This driver "
                    "may "
                    "give the right numbers all the same; others do not.",
                    use.text, next.text, use.range.buffer >= first_texture ? "texture" : "buffer",
                    needed.name,
                    use.bits == 0 ? "There is no barrier there."
                                  : "The barrier that is there has other bits. A bit names how the "
                                    "data will be used next, not how it was written.");
            }
        }
    }

    std::vector<Use> uses_;
    std::size_t dispatches_ = 0;
    std::size_t draws_ = 0;
};

} // namespace

std::optional<std::string> find_missing_opengl_barrier(const std::vector<Json>& calls) {
    Follower follower;
    for (const Json& call : calls) {
        follower.follow(call);
    }
    return follower.gap;
}

} // namespace judge
