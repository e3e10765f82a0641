#define SPV_ENABLE_UTILITY_CODE
#include "tools/inspector/shader/arithmetic.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

namespace inspector::shader {

Formula Arithmetic::term(const Term& term) {
    const auto [entry, is_new] = known_.try_emplace(term, formulas_.terms.size());
    if (is_new) {
        formulas_.terms.push_back(term);
    }
    return entry->second;
}

Value Arithmetic::either(const Value& a, const Value& b) {
    Value result{};
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = a[i] == b[i] ? a[i] : term({Term::either, 0, a[i], b[i]});
    }
    return result;
}

std::optional<int64_t> Arithmetic::constant_in(Formula formula) const {
    const Term& found = formulas_.terms[formula];
    return found.kind == Term::constant ? std::optional{found.number} : std::nullopt;
}

void Arithmetic::compute(const vkw::Instruction& instruction) {
    const auto& [opcode, words] = instruction;
    bool has_result = false;
    bool has_type = false;
    SpvHasResultAndType(opcode, &has_result, &has_type);
    if (!has_result || !has_type) {
        return;
    }
    const uint32_t id = words.at(1);
    type_of_[id] = words[0];
    if (opcode == SpvOpSpecConstantOp) {
        const auto inner = static_cast<SpvOp>(words.at(2) & SpvOpCodeMask);
        compute(inner, words[0], id, {words.begin() + 3, words.end()});
    } else {
        compute(opcode, words[0], id, {words.begin() + 2, words.end()});
    }
}

void Arithmetic::define_constant(uint32_t id, uint32_t word) {
    const auto constant_id = module_.decoration(id, SpvDecorationSpecId);
    if (constant_id && specialization_.contains(*constant_id)) {
        word = specialization_.at(*constant_id);
    }
    // As signed, since adding 0xFFFFFFFF is how an optimiser subtracts one.
    values_[id] = scalar(constant(static_cast<int32_t>(word)));
}

uint32_t Arithmetic::length_of(uint32_t id) const {
    const auto type = type_of_.find(id);
    if (type == type_of_.end() || !module_.is_vector(type->second)) {
        return 1;
    }
    return std::min(module_.type(type->second).operands.at(2), 4U);
}

void Arithmetic::compute(SpvOp opcode, uint32_t type, uint32_t id,
                         const std::vector<uint32_t>& operands) {
    std::vector<Formula> parts;
    const auto gather = [&](uint32_t from) {
        parts.insert(parts.end(), values_[from].begin(), values_[from].begin() + length_of(from));
    };
    switch (opcode) {
    case SpvOpConstant:
    case SpvOpSpecConstant:
        return define_constant(id, operands.at(0));
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        return define_constant(id, 1);
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstantNull:
        return define_constant(id, 0);
    case SpvOpCopyObject:
    case SpvOpBitcast:
    case SpvOpUConvert:
    case SpvOpSConvert:
        values_[id] = length_of(id) == length_of(operands.at(0)) ? values_[operands[0]] : Value{};
        return;
    case SpvOpCompositeExtract:
        if (operands.size() == 2 && length_of(operands[0]) > std::max(operands[1], 1U)) {
            values_[id] = scalar(values_[operands[0]][operands[1]]);
        }
        return;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpCompositeConstruct:
        if (module_.is_vector(type)) {
            std::ranges::for_each(operands, gather);
            std::copy_n(parts.begin(), std::min<std::size_t>(parts.size(), 4), values_[id].begin());
        }
        return;
    case SpvOpVectorShuffle:
        gather(operands.at(0));
        gather(operands.at(1));
        for (std::size_t i = 2; i < std::min<std::size_t>(operands.size(), 6); ++i) {
            values_[id][i - 2] = operands[i] < parts.size() ? parts[operands[i]] : 0;
        }
        return;
    case SpvOpSelect:
        values_[id] = either(values_[operands.at(1)], values_[operands.at(2)]);
        return;
    case SpvOpLogicalNot:
        return combine(SpvOpIEqual, id, values_[operands.at(0)], scalar(constant(0)));
    case SpvOpSNegate:
        return combine(SpvOpISub, id, scalar(constant(0)), values_[operands.at(0)]);
    case SpvOpExtInst:
        if (module_.is_glsl_library(operands.at(0))) {
            call_library(id, operands.at(1), {operands.begin() + 2, operands.end()});
        }
        return;
    default:
        if (operands.size() == 2 && opcode >= SpvOpIAdd && opcode <= SpvOpBitwiseAnd) {
            combine(opcode, id, values_[operands[0]], values_[operands[1]]);
        }
    }
}

void Arithmetic::combine(SpvOp opcode, uint32_t id, Value a, Value b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        values_[id][i] = a[i] == 0 && b[i] == 0 ? 0 : operation(opcode, a[i], b[i]);
        if (i < length_of(id)) {
            note_comparison(opcode, a[i], b[i]);
        }
    }
}

void Arithmetic::note_comparison(SpvOp opcode, Formula a, Formula b) {
    if (opcode < SpvOpUGreaterThan || opcode > SpvOpSLessThanEqual || a == 0 || b == 0) {
        return;
    }
    const auto after = [&](Formula value) { return operation(SpvOpIAdd, value, constant(1)); };
    // `a < b` and `a >= b` part the values of `a` just before b, and the other two just after.
    const bool parts_before = opcode >= SpvOpUGreaterThanEqual && opcode <= SpvOpSLessThan;
    formulas_.bounds.emplace(a, parts_before ? b : after(b));
    formulas_.bounds.emplace(b, parts_before ? after(a) : a);
}

void Arithmetic::call_library(uint32_t id, uint32_t function,
                              const std::vector<uint32_t>& operands) {
    for (std::size_t i = 0; i < 4; ++i) {
        const auto operand = [&](std::size_t number) { return values_[operands.at(number)][i]; };
        if (function == GLSLstd450UMin || function == GLSLstd450SMin) {
            values_[id][i] = term({Term::smaller, 0, operand(0), operand(1)});
        } else if (function == GLSLstd450UMax || function == GLSLstd450SMax) {
            values_[id][i] = term({Term::larger, 0, operand(0), operand(1)});
        } else if (function == GLSLstd450UClamp || function == GLSLstd450SClamp) {
            const Formula raised = term({Term::larger, 0, operand(0), operand(1)});
            values_[id][i] = term({Term::smaller, 0, raised, operand(2)});
        }
    }
}

} // namespace inspector::shader
