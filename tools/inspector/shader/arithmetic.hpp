// The formula of each value that a shader computes. What is not integer arithmetic is unknown.
#pragma once

#include "tools/inspector/shader/formulas.hpp"
#include "tools/inspector/shader/module.hpp"

namespace inspector::shader {

// A vector's components. A scalar is in all four.
using Value = std::array<Formula, 4>;

inline Value scalar(Formula formula) {
    return {formula, formula, formula, formula};
}

class Arithmetic {
public:
    Arithmetic(const Module& module, Formulas& formulas,
               const std::map<uint32_t, uint32_t>& specialization)
        : module_{module}, formulas_{formulas}, specialization_{specialization} {}

    // Equal terms share one formula, so a value is recognised however often it is computed.
    Formula term(const Term& term);
    Formula constant(int64_t number) { return term({Term::constant, number}); }
    Formula operation(SpvOp opcode, Formula a, Formula b) {
        return term({Term::operation, opcode, a, b});
    }
    Value either(const Value& a, const Value& b);

    [[nodiscard]] std::optional<int64_t> constant_in(Formula formula) const;

    Value& operator[](uint32_t id) { return values_[id]; }

    // Defines the instruction's result, if it is a constant or arithmetic.
    void compute(const vkw::Instruction& instruction);

private:
    void define_constant(uint32_t id, uint32_t word);
    void compute(SpvOp opcode, uint32_t type, uint32_t id, const std::vector<uint32_t>& operands);
    void combine(SpvOp opcode, uint32_t id, Value a, Value b);
    void call_library(uint32_t id, uint32_t function, const std::vector<uint32_t>& operands);
    void note_comparison(SpvOp opcode, Formula a, Formula b);
    [[nodiscard]] uint32_t length_of(uint32_t id) const;

    const Module& module_;
    Formulas& formulas_;
    const std::map<uint32_t, uint32_t>& specialization_;
    std::map<Term, Formula> known_;
    std::map<uint32_t, Value> values_;
    std::map<uint32_t, uint32_t> type_of_;
};

} // namespace inspector::shader
