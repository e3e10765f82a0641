#include "tools/inspector/shader/module.hpp"

#include <stdexcept>

namespace inspector::shader {

Module::Module(const std::vector<uint32_t>& spirv) : instructions_{vkw::instructions_of(spirv)} {
    auto start = instructions_.cend();
    for (auto at = instructions_.cbegin(); at != instructions_.cend(); ++at) {
        if (at->opcode == SpvOpFunction) {
            preamble_ =
                start == instructions_.cend() ? std::span{instructions_.cbegin(), at} : preamble_;
            start = at;
        } else if (start == instructions_.cend()) {
            declare(*at);
        } else if (at->opcode == SpvOpFunctionEnd) {
            functions_[start->operands.at(1)] = {start, at};
        }
    }
}

void Module::declare(const vkw::Instruction& instruction) {
    const auto& [opcode, words] = instruction;
    if (opcode == SpvOpEntryPoint) {
        entry_points_[{words.at(0), instruction.text(2)}] = words.at(1);
    } else if (opcode == SpvOpExtInstImport && instruction.text(1) == "GLSL.std.450") {
        glsl_library_ = words[0];
    } else if (opcode == SpvOpName) {
        names_[{words.at(0), whole}] = instruction.text(1);
    } else if (opcode == SpvOpMemberName) {
        names_[{words.at(0), words.at(1)}] = instruction.text(2);
    } else if (opcode == SpvOpDecorate) {
        decorations_[{words.at(0), words.at(1), whole}] = words.size() > 2 ? words[2] : 1;
    } else if (opcode == SpvOpMemberDecorate) {
        decorations_[{words.at(0), words.at(2), words.at(1)}] = words.size() > 3 ? words[3] : 1;
    } else if ((opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer) ||
               opcode == op_type_matrix) {
        types_[words.at(0)] = &instruction;
    } else if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant) {
        constants_[words.at(1)] = words.at(2);
    } else if (opcode == SpvOpConstantNull) {
        constants_[words.at(1)] = 0;
    }
}

std::optional<uint32_t> Module::constant(uint32_t id) const {
    const auto found = constants_.find(id);
    return found != constants_.end() ? std::optional{found->second} : std::nullopt;
}

uint32_t Module::pointee(uint32_t pointer_type) const {
    return type(pointer_type).operands.at(2);
}

uint32_t Module::entry_point(const std::string& name, SpvExecutionModel model) const {
    return entry_points_.at({model, name});
}

std::optional<uint32_t> Module::decoration(uint32_t id, SpvDecoration which,
                                           uint32_t member) const {
    const auto found = decorations_.find({id, which, member});
    return found != decorations_.end() ? std::optional{found->second} : std::nullopt;
}

std::string Module::name(uint32_t id, uint32_t member) const {
    const auto found = names_.find({id, member});
    return found != names_.end() ? found->second : "";
}

// NOLINTNEXTLINE(misc-no-recursion): types nest.
uint64_t Module::size_of(uint32_t type_id, int depth) const {
    constexpr int deepest = 32;
    if (depth > deepest) {
        throw std::out_of_range{"a type holds itself"};
    }
    const auto& [opcode, words] = type(type_id);
    switch (opcode) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return words.at(1) / 8;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return words.at(2) * size_of(words[1], depth + 1);
    case SpvOpTypeArray: {
        const auto length = constants_.find(words.at(2));
        const uint64_t stride = decoration(type_id, SpvDecorationArrayStride).value_or(0);
        return (length != constants_.end() ? length->second - 1 : 0) * stride +
               size_of(words[1], depth + 1);
    }
    case SpvOpTypeStruct: {
        const auto last = static_cast<uint32_t>(words.size() - 1);
        return last == 0 ? 0
                         : decoration(type_id, SpvDecorationOffset, last - 1).value_or(0) +
                               size_of(words[last], depth + 1);
    }
    default:
        return sizeof(uint64_t); // An address.
    }
}

} // namespace inspector::shader
