#include "common/reflection.hpp"

#include "common/error.hpp"
#include "common/spirv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace vkw {
namespace {

// What a module says about its types and constants, by their ids.
class Module {
public:
    explicit Module(std::span<const uint32_t> spirv) {
        for (const Instruction& instruction : instructions_of(spirv)) {
            note(instruction);
        }
    }

    [[nodiscard]] uint32_t block(std::string_view name) const {
        for (const auto& [id, type] : types_) {
            if (type.opcode == SpvOpTypeStruct && names_.contains(id) && names_.at(id) == name) {
                return id;
            }
        }
        throw Error{fmt::format("the compiled shader has no block called {}. Give the name that "
                                "comes before the block's opening brace.",
                                name)};
    }

    [[nodiscard]] uint32_t struct_in(uint32_t block) const {
        const uint32_t first = operand(block, 1);
        const uint32_t type = is_array(first) ? operand(first, 1) : first;
        if (types_.at(type).opcode != SpvOpTypeStruct) {
            throw Error{"the first member of block " + names_.at(block) + " is not a struct."};
        }
        return type;
    }

    // NOLINTBEGIN(misc-no-recursion): types nest.
    [[nodiscard]] std::vector<Member> members(uint32_t structure) const {
        std::vector<Member> found = members_.at(structure);
        for (std::size_t i = 0; i < found.size(); ++i) {
            uint32_t type = operand(structure, i + 1);
            if (is_array(type)) {
                found[i].stride = strides_.at(type);
            }
            if (is_array(type) || types_.at(type).opcode == SpvOpTypeMatrix) {
                found[i].count = length(type);
                type = operand(type, 1);
            }
            found[i].size = size(type, members_.at(structure)[i].stride);
        }
        return found;
    }

    [[nodiscard]] VkExtent3D group_size() const {
        return is_specialized_ ? VkExtent3D{} : group_size_;
    }

private:
    // From the first byte that holds data to the last.
    [[nodiscard]] uint32_t size(uint32_t type, uint32_t matrix_stride) const {
        const auto part = [&] { return size(operand(type, 1), matrix_stride); };
        switch (types_.at(type).opcode) {
        case SpvOpTypeVector:
            return length(type) * part();
        case SpvOpTypeMatrix:
            return (length(type) - 1) * matrix_stride + part();
        case SpvOpTypeArray:
            return (length(type) - 1) * strides_.at(type) + part();
        case SpvOpTypeStruct: {
            const Member last = members(type).back();
            return last.offset + (last.count - 1) * last.stride + last.size;
        }
        default:
            return operand(type, 1) / 8;
        }
    }
    // NOLINTEND(misc-no-recursion)

    [[nodiscard]] uint32_t operand(uint32_t type, std::size_t index) const {
        return types_.at(type).operands.at(index);
    }

    [[nodiscard]] bool is_array(uint32_t type) const {
        const SpvOp opcode = types_.at(type).opcode;
        return opcode == SpvOpTypeArray || opcode == SpvOpTypeRuntimeArray;
    }

    [[nodiscard]] uint32_t length(uint32_t type) const {
        if (types_.at(type).opcode == SpvOpTypeRuntimeArray) {
            return 0;
        }
        return is_array(type) ? constants_.at(operand(type, 2)) : operand(type, 2);
    }

    Member& member(const std::vector<uint32_t>& words) {
        constexpr std::size_t most_members = 16383; // SPIR-V's own limit.
        auto& all = members_[words.at(0)];
        all.resize(std::clamp(std::size_t{words.at(1)} + 1, all.size(), most_members));
        return all.at(words[1]);
    }

    void note(const Instruction& instruction) {
        const auto& [opcode, words] = instruction;
        if (opcode == SpvOpName) {
            names_[words.at(0)] = instruction.text(1);
        } else if (opcode == SpvOpMemberName) {
            member(words).name = instruction.text(2);
        } else if (opcode == SpvOpMemberDecorate && words.at(2) == SpvDecorationOffset) {
            member(words).offset = words.at(3);
        } else if (opcode == SpvOpMemberDecorate && words.at(2) == SpvDecorationMatrixStride) {
            member(words).stride = words.at(3);
        } else if (opcode == SpvOpDecorate && words.at(1) == SpvDecorationArrayStride) {
            strides_[words.at(0)] = words.at(2);
        } else if (opcode == SpvOpExecutionMode && words.at(1) == SpvExecutionModeLocalSize) {
            group_size_ = {words.at(2), words.at(3), words.at(4)};
        } else if (opcode == SpvOpExecutionModeId && words.at(1) == SpvExecutionModeLocalSizeId) {
            size_ids_ = {words.at(2), words.at(3), words.at(4)};
        } else if (opcode == SpvOpDecorate && words.at(1) == SpvDecorationBuiltIn &&
                   words.at(2) == SpvBuiltInWorkgroupSize) {
            size_constant_ = words[0];
        } else if (opcode == SpvOpSpecConstantComposite) {
            is_specialized_ |= words.at(1) == size_constant_;
        } else if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant) {
            note_constant(words.at(1), words.at(2), opcode == SpvOpSpecConstant);
        } else if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeStruct) {
            types_[words.at(0)] = instruction;
        }
    }

    void note_constant(uint32_t id, uint32_t value, bool may_be_replaced) {
        constants_[id] = value;
        for (const auto axis : {&VkExtent3D::width, &VkExtent3D::height, &VkExtent3D::depth}) {
            if (size_ids_.*axis == id) {
                group_size_.*axis = value;
                is_specialized_ |= may_be_replaced;
            }
        }
    }

    std::map<uint32_t, Instruction> types_;
    std::map<uint32_t, std::string> names_;
    std::map<uint32_t, std::vector<Member>> members_;
    std::map<uint32_t, uint32_t> strides_;
    std::map<uint32_t, uint32_t> constants_;
    VkExtent3D group_size_{};
    VkExtent3D size_ids_{};
    uint32_t size_constant_ = 0;
    bool is_specialized_ = false;
};

} // namespace

std::vector<Member> block_members(std::span<const uint32_t> spirv, std::string_view block) {
    const Module shader{spirv};
    return shader.members(shader.block(block));
}

std::vector<Member> struct_members(std::span<const uint32_t> spirv, std::string_view block) {
    const Module shader{spirv};
    return shader.members(shader.struct_in(shader.block(block)));
}

VkExtent3D group_size(std::span<const uint32_t> spirv) {
    return Module{spirv}.group_size();
}

} // namespace vkw
