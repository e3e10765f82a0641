// The declarations of a SPIR-V module, indexed: types, decorations, names and functions.
// A lookup that a valid module would satisfy throws std::out_of_range.
#pragma once

#include "common/spirv.hpp"

#include <map>
#include <optional>

namespace inspector::shader {

// The instructions of cooperative matrices, which older headers lack.
constexpr uint32_t op_type_matrix = 4456;
constexpr uint32_t op_load_matrix = 4457;
constexpr uint32_t op_store_matrix = 4458;

class Module {
public:
    explicit Module(const std::vector<uint32_t>& spirv);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    // Everything before the first function.
    [[nodiscard]] std::span<const vkw::Instruction> preamble() const { return preamble_; }

    // From its OpFunction to its OpFunctionEnd.
    [[nodiscard]] std::span<const vkw::Instruction> function(uint32_t id) const {
        return functions_.at(id);
    }

    [[nodiscard]] const vkw::Instruction& type(uint32_t id) const { return *types_.at(id); }
    [[nodiscard]] bool has_type(uint32_t id) const { return types_.contains(id); }
    [[nodiscard]] bool is_vector(uint32_t id) const {
        return types_.contains(id) && type(id).opcode == SpvOpTypeVector;
    }
    [[nodiscard]] uint32_t pointee(uint32_t pointer_type) const;
    [[nodiscard]] uint32_t entry_point(const std::string& name,
                                       SpvExecutionModel model = SpvExecutionModelGLCompute) const;
    [[nodiscard]] bool is_glsl_library(uint32_t id) const { return id == glsl_library_; }

    // The low word of a constant, or of a specialization constant's default.
    [[nodiscard]] std::optional<uint32_t> constant(uint32_t id) const;

    static constexpr uint32_t whole = UINT32_MAX; // In place of a member's number.
    [[nodiscard]] std::optional<uint32_t> decoration(uint32_t id, SpvDecoration which,
                                                     uint32_t member = whole) const;
    [[nodiscard]] std::string name(uint32_t id, uint32_t member = whole) const;

    // The bytes that a value of this type takes in a buffer, less any padding at its end.
    [[nodiscard]] uint64_t size_of(uint32_t type, int depth = 0) const;

private:
    void declare(const vkw::Instruction& instruction);

    std::vector<vkw::Instruction> instructions_;
    std::span<const vkw::Instruction> preamble_;
    std::map<uint32_t, std::span<const vkw::Instruction>> functions_;
    std::map<uint32_t, const vkw::Instruction*> types_;
    std::map<uint32_t, uint32_t> constants_;
    std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> decorations_;
    std::map<std::pair<uint32_t, uint32_t>, std::string> names_;
    std::map<std::pair<uint32_t, std::string>, uint32_t> entry_points_;
    uint32_t glsl_library_ = 0;
};

} // namespace inspector::shader
