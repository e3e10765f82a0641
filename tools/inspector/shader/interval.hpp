// The least and the most that a value can be, over all of a dispatch's invocations.
#pragma once

#include <spirv/unified1/spirv.h>

#include <cstdint>

namespace inspector::shader {

constexpr int64_t boundless = int64_t{1} << 40;

struct Interval {
    int64_t least = -boundless;
    int64_t most = boundless;
    bool is_firm = false;    // It does not hang on anything unknown, so both ends are reached.
    bool is_literal = false; // It is made of the shader's constants alone.

    [[nodiscard]] bool is_single() const { return least == most; }
};

inline Interval between(int64_t least, int64_t most) {
    return {least, most, true};
}

// SPIR-V's operation on two integers or truth values, which is taken not to overflow.
Interval apply(SpvOp opcode, Interval a, Interval b);

} // namespace inspector::shader
