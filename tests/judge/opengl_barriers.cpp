#include "tests/judge/opengl_barriers.hpp"

#include "tests/judge/objects.hpp"
#include "tests/judge/text.hpp"

#include <GL/glcorearb.h>
#include <fmt/format.h>

namespace judge {
namespace {

struct Bit {
    GLbitfield value;
    const char* name;
};

constexpr Bit for_storage{GL_SHADER_STORAGE_BARRIER_BIT, "GL_SHADER_STORAGE_BARRIER_BIT"};
constexpr Bit for_uniforms{GL_UNIFORM_BARRIER_BIT, "GL_UNIFORM_BARRIER_BIT"};
constexpr Bit for_calls{GL_BUFFER_UPDATE_BARRIER_BIT, "GL_BUFFER_UPDATE_BARRIER_BIT"};

// A dispatch's use of a storage block, and the bits that have followed it.
struct Use {
    Range range;
    bool is_write = false;
    std::string text;
    GLbitfield bits = 0;
};

Range range_of(const Json& use) {
    return {use["buffer"], use["offset"], use["size"]};
}

std::optional<std::string> find_gap(const std::vector<Use>& earlier, const Use& next, Bit needed) {
    for (const Use& use : earlier) {
        if ((use.is_write || next.is_write) && use.range.overlaps(next.range) &&
            (use.bits & needed.value) == 0) {
            return fmt::format(
                "  {}\n  {}\nThat is the same buffer, so {} belongs between them. {} This driver "
                "may give the right numbers all the same; others do not.",
                use.text, next.text, needed.name,
                use.bits == 0 ? "There is no barrier there."
                              : "The barrier that is there has other bits. A bit names how the "
                                "data will be used next, not how it was written.");
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> find_missing_opengl_barrier(const std::vector<Json>& calls) {
    std::vector<Use> uses;
    std::size_t dispatches = 0;
    for (const Json& call : calls) {
        if (call["call"] == "glMemoryBarrier") {
            for (Use& use : uses) {
                use.bits |= call["bits"].get<GLbitfield>();
            }
        } else if (call["call"] == "glBufferData") {
            std::erase_if(uses, [&](const Use& use) { return use.range.buffer == call["buffer"]; });
        } else if (call["call"] == "glUseBuffer") {
            const Use next{range_of(call), false, call["function"].get<std::string>() + " follows"};
            if (auto gap = find_gap(uses, next, for_calls)) {
                return gap;
            }
        } else if (call["call"] == "glDispatchCompute") {
            ++dispatches;
            const std::vector<Use> earlier = uses;
            for (const Json& block : call["blocks"]) {
                const bool is_write = block["is_changed"];
                const bool is_storage = block["is_storage"];
                const Use next{range_of(block), is_write && is_storage,
                               fmt::format("dispatch {} {} block {}", dispatches,
                                           is_write && is_storage ? "writes" : "reads",
                                           excerpt(block["name"].get<std::string>()))};
                if (auto gap = find_gap(earlier, next, is_storage ? for_storage : for_uniforms)) {
                    return gap;
                }
                if (is_storage) {
                    uses.push_back(next);
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace judge
