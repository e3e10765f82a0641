// A SPIR-V module as a list of instructions that can be edited.
#pragma once

#include <spirv/unified1/spirv.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace inspector::trace {

using Id = uint32_t;
using Words = std::vector<uint32_t>;

struct Op {
    SpvOp opcode{};
    Id type = 0;
    Id id = 0;
    Words words; // The operands after those two.
    Words uses;  // Those of them that are ids. Only parsing fills this in.

    [[nodiscard]] std::string text(std::size_t first) const;
};

struct Code {
    uint32_t version = 0;
    Id bound = 0; // The next free id.
    std::vector<Op> ops;

    // Where one more decoration may go: before the first type, and before any line.
    std::vector<Op>::iterator end_of_decorations();
};

// Thrown for a valid shader that the trace cannot follow. It completes "The shader…".
struct Unfollowed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

Code parse(const Words& spirv);
Words assemble(const Code& code);

// What is wrong with a module, or nothing.
std::string find_flaw(const Words& spirv);

Words words_of(const std::string& text);

} // namespace inspector::trace
