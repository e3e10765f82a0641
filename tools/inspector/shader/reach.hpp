// Which part of each resource one dispatch reads and writes, from the first byte to the last.
#pragma once

#include "tools/inspector/range.hpp"
#include "tools/inspector/shader/formulas.hpp"
#include "tools/inspector/shader/interval.hpp"

#include <functional>
#include <optional>

namespace inspector::shader {

// What the formulas need to know about the dispatch.
struct Launch {
    std::array<Interval, 3> first_group;
    std::array<Interval, 3> groups;
    std::function<std::optional<uint32_t>(const Resource&, uint64_t offset)> word_at;
    std::function<uint64_t(const Resource&)> size_of; // In bytes, or in texels.
    Interval vertices;                                // These two are for a draw.
    Interval instances;
};

struct Touch {
    const Site* site = nullptr;
    Interval elements;
    Range range;          // In bytes, or in texels. It may run past the resource's end.
    bool is_firm = false; // If not, the shader touches some part of the range, and maybe little.
};

// In the order of the shader's text, without those that this dispatch cannot get to.
std::vector<Touch> reach_of(const Formulas& formulas, const Launch& launch);

} // namespace inspector::shader
