/// \file
/// A compiled shader as a list of instructions. Plumbing.
#pragma once

#include <spirv/unified1/spirv.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace vkw {

/// One instruction of SPIR-V.
struct Instruction {
    SpvOp opcode{};                      ///< What it does.
    std::vector<std::uint32_t> operands; ///< The words after the first.

    /// The string that starts at this operand.
    [[nodiscard]] std::string text(std::size_t first) const;
};

/// The instructions of a module, as far as its words are whole ones.
std::vector<Instruction> instructions_of(std::span<const std::uint32_t> words);

} // namespace vkw
