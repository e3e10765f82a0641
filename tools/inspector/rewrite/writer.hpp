// Writes a module's one function again, with new instructions and blocks among its own.
#pragma once

#include "tools/inspector/rewrite/code.hpp"

#include <functional>
#include <map>
#include <span>

namespace inspector::trace {

class Writer {
public:
    explicit Writer(const Code& code);

    // The function that is to be written again, as it was.
    [[nodiscard]] std::span<const Op> original() const { return original_; }
    [[nodiscard]] Id type_of(Id value) const { return types_.at(value); }

    Id new_id() { return code_.bound++; }

    // A type or a constant. One that the module has already is used again.
    Id declare(SpvOp opcode, Id type, const Words& words);
    Id declare_new(SpvOp opcode, Id type, const Words& words);
    Id uint_type() { return declare(SpvOpTypeInt, 0, {32, 0}); }
    Id bool_type() { return declare(SpvOpTypeBool, 0, {}); }
    Id vector_type(uint32_t count) { return declare(SpvOpTypeVector, 0, {uint_type(), count}); }
    Id number(uint32_t value) { return declare(SpvOpConstant, uint_type(), {value}); }
    Id truth() { return declare(SpvOpConstantTrue, bool_type(), {}); }

    void decorate(SpvOp opcode, const Words& words);
    void require(SpvCapability capability);
    void use_addresses();

    // Loads a built-in variable of this many unsigned integers.
    Id built_in(SpvBuiltIn which, uint32_t count);

    void put(const Op& op); // A phi's parents are taken to be blocks of the original.
    Id emit(SpvOp opcode, Id type, const Words& words); // With a type of 0, it has no result.
    Id compute(SpvOp opcode, const Words& words) { return emit(opcode, uint_type(), words); }
    Id test(SpvOp opcode, const Words& words) { return emit(opcode, bool_type(), words); }

    // Goes on in a new block, which the instruction before must branch to.
    void start_block(Id label);
    void when(Id condition, const std::function<void()>& body);

    // A loop from 0, by `step`, while below `limit`.
    void repeat(Id limit, Id step, const std::function<void(Id counter)>& body);

    // The same loop, where each turn makes a number from the last one's. Returns the final one.
    Id fold(Id limit, Id step, Id first, const std::function<Id(Id counter, Id so_far)>& body);

    // The instruction runs only if the condition holds. Otherwise its result is 0.
    void put_if(Id condition, Op op);

    Code finish();

private:
    Id zero_of(Id type);

    Code code_; // All that comes before the function.
    std::vector<Op> original_;
    std::vector<Op> body_;
    std::map<std::tuple<SpvOp, Id, Words>, Id> declared_;
    std::map<Id, Id> types_;
    std::map<Id, Id> last_blocks_; // Where each block of the original now ends.
    std::vector<std::size_t> phis_;
    Id original_block_ = 0;
};

} // namespace inspector::trace
