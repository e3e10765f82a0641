// Which numbers of each loaded value the shader goes on to use. Loading a whole vector or struct
// for the sake of one member is no race on the others, and no use of them if they are unwritten.
#pragma once

#include "tools/inspector/rewrite/code.hpp"
#include "tools/inspector/rewrite/plan.hpp"

#include <span>
#include <unordered_map>

namespace inspector::trace {

class Needs {
public:
    Needs(const Code& code, const shader::Module& module);

    [[nodiscard]] bool is_used(Id value) const;

    // The bytes of a load that matter. With 0 for the value, all that hold a number.
    [[nodiscard]] std::vector<Part> parts_of(Id value, const Shape& shape) const;

private:
    // One for each number in a value. All the elements of an array share theirs.
    using Mask = std::vector<Need>;

    // Some numbers of a value or of a local variable.
    struct Slice {
        Id whole = 0;
        Id type = 0;
        std::size_t first = 0;
        bool is_in_an_array = false;
    };

    std::size_t width(Id type);
    Slice narrow(Slice slice, uint32_t index);
    Slice slice_of(Id value, std::span<const uint32_t> indices = {});
    Mask mask_of(const Slice& slice);
    void raise(const Slice& slice, const Mask& mask);
    void raise(Id value, Need need);
    void note_pointer(const Op& op);
    bool follow_memory(const Op& op);
    bool follow_composite(const Op& op);
    void follow(const Op& op);

    const shader::Module& module_;
    std::unordered_map<Id, Id> types_;
    std::unordered_map<Id, std::size_t> widths_;
    std::unordered_map<Id, Slice> locals_; // What each pointer into a local variable points at.
    std::unordered_map<Id, Mask> masks_;
    bool has_changed_ = true;
};

} // namespace inspector::trace
