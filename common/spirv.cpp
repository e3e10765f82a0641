#include "common/spirv.hpp"

namespace vkw {

std::string Instruction::text(std::size_t first) const {
    std::string letters;
    for (std::size_t i = first; i < operands.size(); ++i) {
        for (int shift = 0; shift < 32; shift += 8) {
            letters += static_cast<char>(operands[i] >> shift);
        }
    }
    return letters.substr(0, letters.find('\0'));
}

std::vector<Instruction> instructions_of(std::span<const std::uint32_t> words) {
    constexpr std::size_t header_words = 5;
    std::vector<Instruction> instructions;
    for (std::size_t at = header_words; at < words.size();) {
        const std::size_t length = words[at] >> SpvWordCountShift;
        if (length == 0 || length > words.size() - at) {
            break;
        }
        const auto operands = words.subspan(at + 1, length - 1);
        instructions.push_back(
            {static_cast<SpvOp>(words[at] & SpvOpCodeMask), {operands.begin(), operands.end()}});
        at += length;
    }
    return instructions;
}

} // namespace vkw
