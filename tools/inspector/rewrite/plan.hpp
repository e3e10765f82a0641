// What the rewriting of a shader learned: all that is needed to read its records.
#pragma once

#include "tools/inspector/rewrite/shape.hpp"

#include <array>

namespace inspector::trace {

// A memory barrier names the first three. Texel buffers count as images.
enum class Space { shared, buffer, image, uniform, local };

// How far a memory barrier or an atomic operation carries.
enum class Reach : uint8_t { invocation, subgroup, workgroup, device };

struct Variable {
    Space space = Space::local;
    std::string name; // Empty for a block whose members stand alone.
    SharedShape shape;
    uint32_t set = 0;
    uint32_t binding = 0;
    uint32_t base = 0;     // Where it starts in shared memory.
    bool is_array = false; // Of descriptors.
    bool is_texel_buffer = false;
    bool is_pointer = false; // It stands for whatever buffer an address is in.
    bool is_written = false;
    bool starts_written = false;
};

// A memory barrier, or what a barrier() or an atomic operation has of one.
struct Fence {
    unsigned spaces = 0; // A bit for each.
    Reach reach = Reach::invocation;
    bool releases = false;
    bool acquires = false;

    [[nodiscard]] bool covers(Space space) const {
        return (spaces >> static_cast<unsigned>(space) & 1U) != 0;
    }
};

// What becomes of a loaded number. A shader loads a whole vector to use half of it.
enum class Need : uint8_t { none, copied, computed };

struct Part {
    uint32_t offset = 0;
    uint32_t size = 0;
    Need need = Need::computed;
};

struct Line {
    std::string place; // Such as "sum.comp:18". Empty if the shader was compiled without lines.
    std::string text;
};

// Among a site's arrays, these stand for the two tests of a pointer itself.
constexpr const char* fits_its_buffer = "(room)";
constexpr const char* is_aligned = "(alignment)";

// An instruction that leaves a record.
struct Site {
    enum Kind {
        access,
        index, // Only an index that is out of range is recorded.
        atomic_done,
        fence,
        barrier,
        subgroup_barrier,
        subgroup_done,
        returns,
        ends,
    };
    Kind kind = access;
    Line line;
    Fence order;

    uint32_t variable = 0;
    std::string path; // Through a pointer, what it reaches, with … for an index.
    uint32_t size = 0;
    std::vector<Part> parts;
    std::vector<std::string> arrays; // What each index picks from, in the order of Record::fault.
    bool reads = false;
    bool writes = false;
    bool is_atomic = false;
    Reach coherence = Reach::invocation;
    bool resets = false;      // An atomic that throws the old value away.
    bool accumulates = false; // An atomic that builds on it.
};

// Whether the device defines what an index past the end does.
struct Robustness {
    bool of_buffers = false;
    bool of_images = false;

    [[nodiscard]] bool of_texels_in(const Variable& variable) const {
        return variable.space == Space::image &&
               (variable.is_texel_buffer ? of_buffers : of_images);
    }
};

struct Plan {
    std::vector<Variable> variables;
    std::vector<Site> sites;
    std::array<uint32_t, 3> group_size{1, 1, 1};
    uint32_t shared_size = 0;
    uint32_t granule = 4;    // The smallest number that it reads or writes, up to a word.
    bool has_ends = false;   // Each invocation's last record says that it has ended.
    bool has_flags = false;  // Its atomics may put other accesses in order.
    bool has_fences = false; // It calls a memoryBarrier function.
    Robustness robustness;

    [[nodiscard]] uint32_t invocations_in_a_group() const {
        return group_size[0] * group_size[1] * group_size[2];
    }
};

} // namespace inspector::trace
