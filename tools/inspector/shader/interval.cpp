#include "tools/inspector/shader/interval.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace inspector::shader {
namespace {

// In doubles, which are exact this side of `boundless` and cannot overflow beyond it.
template <typename Operation>
Interval from_corners(Interval a, Interval b, Operation operation) {
    const auto corner = [&](int64_t x, int64_t y) {
        constexpr auto limit = static_cast<double>(boundless);
        return static_cast<int64_t>(
            std::clamp(operation(static_cast<double>(x), static_cast<double>(y)), -limit, limit));
    };
    const auto [least, most] = std::minmax({corner(a.least, b.least), corner(a.least, b.most),
                                            corner(a.most, b.least), corner(a.most, b.most)});
    return between(least, most);
}

Interval truth(bool can_be_false, bool can_be_true) {
    return between(can_be_false ? 0 : 1, can_be_true ? 1 : 0);
}

Interval less(Interval a, Interval b, bool is_signed) {
    // As an unsigned number, a negative one is huge.
    return !is_signed && (a.least < 0 || b.least < 0) ? truth(true, true)
                                                      : truth(a.most >= b.least, a.least < b.most);
}

Interval equal(Interval a, Interval b) {
    return truth(!a.is_single() || !b.is_single() || a.least != b.least,
                 a.least <= b.most && b.least <= a.most);
}

Interval negation(Interval a) {
    return truth(a.most != 0, a.least == 0);
}

Interval power_of_two(Interval shift) {
    return shift.least < 0 || shift.most > 31
               ? Interval{}
               : between(int64_t{1} << shift.least, int64_t{1} << shift.most);
}

Interval quotient(Interval a, Interval b) {
    return b.least <= 0 || a.most < 0
               ? Interval{}
               : from_corners(a, b, [](double x, double y) { return std::trunc(x / y); });
}

Interval remainder(Interval a, Interval b) {
    if (b.least <= 0) {
        return {};
    }
    const bool wraps = !b.is_single() || a.least < 0 || a.least / b.least != a.most / b.least;
    return wraps ? between(0, b.most - 1) : between(a.least % b.least, a.most % b.least);
}

Interval bits(SpvOp opcode, Interval a, Interval b) {
    if (a.is_single() && b.is_single()) {
        const int64_t value = opcode == SpvOpBitwiseAnd  ? a.least & b.least
                              : opcode == SpvOpBitwiseOr ? a.least | b.least
                                                         : a.least ^ b.least;
        return between(value, value);
    }
    if (opcode == SpvOpBitwiseAnd && (a.least >= 0 || b.least >= 0)) {
        return between(
            0, std::min(a.least >= 0 ? a.most : boundless, b.least >= 0 ? b.most : boundless));
    }
    if (a.least < 0 || b.least < 0) {
        return {};
    }
    // Only a bound: few of the values below it need occur.
    const auto most = std::bit_ceil(static_cast<uint64_t>(std::max(a.most, b.most)) + 1) - 1;
    return {0, std::min(static_cast<int64_t>(most), boundless)};
}

Interval result_of(SpvOp opcode, Interval a, Interval b) {
    const auto times = [](double x, double y) { return x * y; };
    switch (opcode) {
    case SpvOpIAdd:
        return from_corners(a, b, [](double x, double y) { return x + y; });
    case SpvOpISub:
        return from_corners(a, b, [](double x, double y) { return x - y; });
    case SpvOpIMul:
        return from_corners(a, b, times);
    case SpvOpShiftLeftLogical:
        return power_of_two(b).is_firm ? from_corners(a, power_of_two(b), times) : Interval{};
    case SpvOpUDiv:
    case SpvOpSDiv:
        return quotient(a, b);
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return quotient(a, power_of_two(b));
    case SpvOpUMod:
    case SpvOpSMod:
        return remainder(a, b);
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
        return bits(opcode, a, b);
    case SpvOpULessThan:
    case SpvOpSLessThan:
        return less(a, b, opcode == SpvOpSLessThan);
    case SpvOpUGreaterThan:
    case SpvOpSGreaterThan:
        return less(b, a, opcode == SpvOpSGreaterThan);
    case SpvOpUGreaterThanEqual:
    case SpvOpSGreaterThanEqual:
        return negation(less(a, b, opcode == SpvOpSGreaterThanEqual));
    case SpvOpULessThanEqual:
    case SpvOpSLessThanEqual:
        return negation(less(b, a, opcode == SpvOpSLessThanEqual));
    case SpvOpIEqual:
    case SpvOpLogicalEqual:
    case SpvOpFOrdEqual: // By their bits, which settles a test such as `factor == 0.0`.
        return equal(a, b);
    case SpvOpINotEqual:
    case SpvOpLogicalNotEqual:
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordNotEqual:
        return negation(equal(a, b));
    case SpvOpLogicalAnd:
        return truth(a.least <= 0 || b.least <= 0, a.most != 0 && b.most != 0);
    case SpvOpLogicalOr:
        return truth(a.least <= 0 && b.least <= 0, a.most != 0 || b.most != 0);
    default:
        return {};
    }
}

} // namespace

Interval apply(SpvOp opcode, Interval a, Interval b) {
    Interval result = result_of(opcode, a, b);
    result.is_firm &= a.is_firm && b.is_firm;
    result.is_literal = a.is_literal && b.is_literal;
    return result;
}

} // namespace inspector::shader
