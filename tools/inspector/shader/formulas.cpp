// Walks a shader once from its entry point, through both arms of each branch and into each call.

#include "tools/inspector/shader/pointers.hpp"

#include <algorithm>
#include <stdexcept>

namespace inspector::shader {
namespace {

using Code = std::span<const vkw::Instruction>;

const vkw::Instruction* definition_of(uint32_t id, Code code) {
    const auto found = std::ranges::find_if(code, [&](const vkw::Instruction& each) {
        const bool may_define = each.opcode == SpvOpLoad || each.opcode == SpvOpAccessChain ||
                                (each.opcode >= SpvOpIAdd && each.opcode <= SpvOpBitwiseAnd);
        return may_define && each.operands.at(1) == id;
    });
    return found != code.end() ? &*found : nullptr;
}

// How a loop moves `counter`, a variable or a phi, given the value that it takes next.
Term::Kind direction_of(uint32_t counter, uint32_t next, Code code) {
    const vkw::Instruction* const step = definition_of(next, code);
    if (step == nullptr || step->operands.size() != 4) {
        return Term::unknown;
    }
    const vkw::Instruction* const load = definition_of(step->operands[2], code);
    if (step->operands[2] != counter &&
        (load == nullptr || load->opcode != SpvOpLoad || load->operands.at(2) != counter)) {
        return Term::unknown;
    }
    switch (step->opcode) {
    case SpvOpIAdd:
    case SpvOpIMul:
    case SpvOpShiftLeftLogical:
        return Term::rising;
    case SpvOpISub:
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return Term::falling;
    default:
        return Term::unknown;
    }
}

class Walk {
public:
    Walk(const Module& module, Formulas& formulas,
         const std::map<uint32_t, uint32_t>& specialization)
        : module_{module}, formulas_{formulas}, values_{module, formulas, specialization},
          pointers_{module, formulas, values_} {}

    void from(uint32_t entry_point) {
        for (const vkw::Instruction& instruction : module_.preamble()) {
            values_.compute(instruction);
            pointers_.follow(instruction, 0, 0);
        }
        for (const vkw::Instruction& instruction : module_.preamble()) {
            read_mode(instruction, entry_point);
        }
        call(entry_point, {}, values_.constant(1), 0);
    }

private:
    // One call of one function.
    struct Frame {
        Code code;
        std::map<uint32_t, Formula> is_reached; // By label.
        std::map<uint32_t, uint32_t> visited;   // The number that each block was given.
        uint32_t label = 0;
        std::optional<Value> result;
    };

    // The WorkgroupSize constant comes last, and overrides the execution modes as it should.
    void read_mode(const vkw::Instruction& instruction, uint32_t entry_point) {
        const auto& [opcode, words] = instruction;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            Formula& size = formulas_.group_size.at(axis);
            if (opcode == SpvOpExecutionMode && words.at(0) == entry_point &&
                words.at(1) == SpvExecutionModeLocalSize) {
                size = values_.constant(words.at(2 + axis));
            } else if (opcode == SpvOpExecutionModeId && words.at(0) == entry_point &&
                       words.at(1) == SpvExecutionModeLocalSizeId) {
                size = values_[words.at(2 + axis)][0];
            } else if ((opcode == SpvOpConstantComposite || opcode == SpvOpSpecConstantComposite) &&
                       module_.decoration(words.at(1), SpvDecorationBuiltIn) ==
                           SpvBuiltInWorkgroupSize) {
                size = values_[words[1]][axis];
            }
        }
        constexpr uint32_t untyped_variable = 4418; // Newer than some headers.
        formulas_.is_understood &= opcode != untyped_variable;
        formulas_.uses_addresses |=
            opcode == SpvOpTypePointer && words.at(1) == SpvStorageClassPhysicalStorageBuffer;
    }

    // NOLINTNEXTLINE(misc-no-recursion): calls nest, though a valid shader's never loop.
    Value call(uint32_t function, std::span<const uint32_t> arguments, Formula is_reached,
               int depth) {
        constexpr int deepest = 64;
        constexpr std::size_t most_steps = 500'000;
        Frame frame{.code = module_.function(function)};
        steps_ += frame.code.size();
        if (depth > deepest || steps_ > most_steps) {
            throw std::out_of_range{"the shader is too long to follow"};
        }
        for (std::size_t at = 0; at < frame.code.size(); ++at) {
            const auto& [opcode, words] = frame.code[at];
            values_.compute(frame.code[at]);
            if (opcode == SpvOpFunctionParameter && !arguments.empty()) {
                values_[words.at(1)] = values_[arguments.front()];
                pointers_.pass(arguments.front(), words[1]);
                arguments = arguments.subspan(1);
            } else if (opcode == SpvOpLabel) {
                frame.is_reached.try_emplace(words.at(0),
                                             frame.label == 0 ? is_reached : values_.constant(0));
                enter_block(frame, frame.code.subspan(at));
            } else if (opcode == SpvOpFunctionCall) {
                const uint32_t callee = words.at(2);
                const Value result = call(callee, std::span{words}.subspan(3),
                                          frame.is_reached[frame.label], depth + 1);
                values_[words[1]] = result;
            } else {
                pointers_.follow(frame.code[at], frame.visited[frame.label],
                                 frame.is_reached[frame.label]);
                follow_control(frame, frame.code[at]);
            }
        }
        return frame.result.value_or(Value{});
    }

    Value counter(Term::Kind direction, Value start) {
        for (Formula& part : start) {
            part = direction == Term::unknown ? 0 : values_.term({direction, blocks_, part});
        }
        return start;
    }

    // At the head of a loop, each variable that the loop stores to may hold any of its values.
    void enter_block(Frame& frame, Code rest) {
        frame.label = rest.front().operands.at(0);
        frame.visited[frame.label] = ++blocks_;
        const auto head = std::find_if(rest.begin() + 1, rest.end(), [](const auto& each) {
            return each.opcode == SpvOpLoopMerge || each.opcode == SpvOpLabel;
        });
        if (head == rest.end() || head->opcode != SpvOpLoopMerge) {
            return;
        }
        const Code loop{rest.begin(), std::ranges::find_if(rest, [&](const auto& each) {
                            return each.opcode == SpvOpLabel &&
                                   each.operands.at(0) == head->operands.at(0);
                        })};
        for (const auto& [opcode, words] : loop) {
            if (opcode != SpvOpStore) {
                continue;
            }
            const vkw::Instruction* const part = definition_of(words.at(0), loop);
            if (Value* held =
                    pointers_.held_by(part != nullptr ? part->operands.at(2) : words[0])) {
                *held = counter(direction_of(words[0], words.at(1), loop), *held);
            }
        }
    }

    void follow_control(Frame& frame, const vkw::Instruction& instruction) {
        const auto& [opcode, words] = instruction;
        const auto lead_to = [&](uint32_t label, Formula condition) {
            const Formula way =
                values_.operation(SpvOpLogicalAnd, frame.is_reached[frame.label], condition);
            const auto [entry, is_first] = frame.is_reached.try_emplace(label, way);
            if (!is_first && !frame.visited.contains(label)) {
                entry->second = values_.operation(SpvOpLogicalOr, entry->second, way);
            }
        };
        if (opcode == SpvOpBranch) {
            lead_to(words.at(0), values_.constant(1));
        } else if (opcode == SpvOpBranchConditional) {
            const Formula condition = values_[words.at(0)][0];
            lead_to(words.at(1), values_.operation(SpvOpINotEqual, condition, values_.constant(0)));
            lead_to(words.at(2), values_.operation(SpvOpIEqual, condition, values_.constant(0)));
        } else if (opcode == SpvOpSwitch) {
            Formula is_default = values_.constant(1);
            for (std::size_t i = 2; i + 1 < words.size(); i += 2) {
                const Formula chosen = values_[words[0]][0];
                const Formula label = values_.constant(static_cast<int32_t>(words[i]));
                lead_to(words[i + 1], values_.operation(SpvOpIEqual, chosen, label));
                is_default = values_.operation(SpvOpLogicalAnd, is_default,
                                               values_.operation(SpvOpINotEqual, chosen, label));
            }
            lead_to(words.at(1), is_default);
        } else if (opcode == SpvOpReturnValue) {
            const Value value = values_[words.at(0)];
            frame.result = values_.either(frame.result.value_or(value), value);
        } else if (opcode == SpvOpPhi) {
            follow_phi(frame, words);
        }
    }

    // An optimised shader has these in place of variables. A block not yet seen ends a loop.
    void follow_phi(const Frame& frame, const std::vector<uint32_t>& words) {
        std::optional<Value> value;
        std::optional<Term::Kind> direction;
        for (std::size_t i = 2; i + 1 < words.size(); i += 2) {
            if (frame.visited.contains(words[i + 1]) && words[i + 1] != frame.label) {
                const std::optional<Value> so_far = value;
                value = values_.either(value.value_or(values_[words[i]]), values_[words[i]]);
                // In `pass == 0 && more`, the second half counts for nothing in another pass.
                if (so_far && module_.type(words[0]).opcode == SpvOpTypeBool) {
                    (*value)[0] = values_.term({Term::if_reached, frame.is_reached.at(words[i + 1]),
                                                (*value)[0], (*so_far)[0]});
                }
            } else {
                direction = direction_of(words[1], words[i], frame.code);
            }
        }
        values_[words.at(1)] =
            direction ? counter(*direction, value.value_or(Value{})) : value.value_or(Value{});
    }

    const Module& module_;
    Formulas& formulas_;
    Arithmetic values_;
    Pointers pointers_;
    uint32_t blocks_ = 0;
    std::size_t steps_ = 0;
};

} // namespace

Formulas read_formulas(const std::vector<uint32_t>& spirv, const std::string& entry_point,
                       const std::map<uint32_t, uint32_t>& specialization,
                       SpvExecutionModel model) {
    try {
        const Module module{spirv};
        Formulas formulas;
        Walk{module, formulas, specialization}.from(module.entry_point(entry_point, model));
        return formulas;
    } catch (const std::out_of_range&) {
        return {.is_understood = false};
    }
}

} // namespace inspector::shader
