// Where each of a shader's pointers points, and what its loads and stores then do.
#pragma once

#include "tools/inspector/shader/arithmetic.hpp"

#include <set>

namespace inspector::shader {

class Pointers {
public:
    Pointers(const Module& module, Formulas& formulas, Arithmetic& values)
        : module_{module}, formulas_{formulas}, values_{values} {}

    // Follows an instruction that makes or uses a pointer. `block` tells one run of instructions
    // from the next, and `is_reached` is the condition under which this one runs.
    void follow(const vkw::Instruction& instruction, uint32_t block, Formula is_reached);

    // A function's parameter becomes what the call passed.
    void pass(uint32_t argument, uint32_t parameter);

    // What the local variable behind this pointer holds, or null if it is none, or holds nothing.
    Value* held_by(uint32_t pointer);

private:
    struct Pointer {
        uint32_t variable = 0;
        uint32_t type = 0;
        std::optional<uint32_t> resource;
        bool awaits_element = false; // It points at a whole array of descriptors.
        Formula element = 0;
        Formula offset = 0; // Into a resource: bytes. Into a local vector: the component.
        bool is_part = false;
        std::string member;
    };

    struct Local {
        Value value{};
        uint32_t block = 0; // Where it was last stored to.
    };

    void declare(uint32_t id, uint32_t pointer_type, uint32_t storage);
    void step_into(Pointer& pointer, Formula index);
    void load(uint32_t id, const Pointer& from);
    void store(const Pointer& to, const Value& value);
    void touch(const Pointer& pointer, bool is_write);
    void follow_texels(const vkw::Instruction& instruction);
    void measure_array(const std::vector<uint32_t>& words);
    void note_escapes(std::span<const uint32_t> operands);

    const Module& module_;
    Formulas& formulas_;
    Arithmetic& values_;
    std::map<uint32_t, Pointer> pointers_;
    std::map<uint32_t, Local> locals_;
    std::set<uint32_t> images_;
    uint32_t block_ = 0;
    Formula is_reached_ = 0;
};

} // namespace inspector::shader
