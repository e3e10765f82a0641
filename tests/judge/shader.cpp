#include "tests/judge/shader.hpp"

#include "common/reflection.hpp"
#include "common/spirv.hpp"

#include <stdexcept>

namespace judge {
namespace {

struct Variable {
    uint32_t type = 0;
    uint32_t storage = 0;
    Resource resource;
};

// Follows each pointer back to its variable. One that passes through a function's parameter is
// lost, and then the shader gets the benefit of the doubt.
class Reader {
public:
    explicit Reader(const std::vector<uint32_t>& spirv) {
        for (const vkw::Instruction& instruction : vkw::instructions_of(spirv)) {
            declare(instruction);
            follow(instruction);
        }
    }

    void describe(Shader& shader) {
        if (entry_points_.size() != 1) {
            return; // Which of them a pipeline runs is not followed.
        }
        for (auto& [id, variable] : variables_) {
            if (bindings_.contains(id)) {
                Resource& resource = shader.resources[{sets_[id], bindings_[id]}];
                const uint32_t type = pointees_[variable.type];
                resource.name = names_[type].empty() ? names_[id] : names_[type];
                resource.is_read |= variable.resource.is_read;
                resource.is_written |= variable.resource.is_written;
            }
            shader.reads_push_constants |=
                variable.storage == SpvStorageClassPushConstant && variable.resource.is_read;
        }
    }

private:
    void declare(const vkw::Instruction& instruction) {
        const auto& [opcode, words] = instruction;
        if (opcode == SpvOpEntryPoint) {
            entry_points_.push_back(words.at(1));
        } else if (opcode == SpvOpName) {
            names_[words.at(0)] = instruction.text(1);
        } else if (opcode == SpvOpDecorate && words.at(1) == SpvDecorationDescriptorSet) {
            sets_[words[0]] = words.at(2);
        } else if (opcode == SpvOpDecorate && words.at(1) == SpvDecorationBinding) {
            bindings_[words[0]] = words.at(2);
        } else if (opcode == SpvOpTypePointer) {
            pointees_[words.at(0)] = words.at(2);
        } else if (opcode == SpvOpVariable) {
            variables_[words.at(1)] = {words[0], words.at(2)};
            roots_[words[1]] = words[1];
        }
    }

    void follow(const vkw::Instruction& instruction) {
        const auto& [opcode, words] = instruction;
        const bool loads_a_handle =
            opcode == SpvOpLoad && roots_[words.at(2)] != 0 &&
            variables_[roots_[words[2]]].storage == SpvStorageClassUniformConstant;
        if (loads_a_handle || opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain ||
            opcode == SpvOpCopyObject || opcode == SpvOpImage || opcode == SpvOpImageTexelPointer) {
            roots_[words.at(1)] = roots_[words.at(2)];
        } else if (opcode == SpvOpLoad || opcode == SpvOpImageRead || opcode == SpvOpImageFetch ||
                   opcode == SpvOpAtomicLoad) {
            touch(words.at(2), 'r');
        } else if (opcode == SpvOpStore || opcode == SpvOpImageWrite ||
                   opcode == SpvOpAtomicStore) {
            touch(words.at(0), 'w');
        } else if (opcode == SpvOpCopyMemory) {
            touch(words.at(1), 'r');
            touch(words[0], 'w');
        } else if (opcode >= SpvOpAtomicExchange && opcode <= SpvOpAtomicXor) {
            touch(words.at(2), 'r');
            touch(words[2], 'w');
        }
    }

    void touch(uint32_t pointer, char kind) {
        if (roots_[pointer] == 0) {
            return;
        }
        Variable& variable = variables_[roots_[pointer]];
        (kind == 'r' ? variable.resource.is_read : variable.resource.is_written) = true;
    }

    std::vector<uint32_t> entry_points_;
    std::map<uint32_t, std::string> names_;
    std::map<uint32_t, uint32_t> sets_, bindings_, pointees_, roots_;
    std::map<uint32_t, Variable> variables_;
};

} // namespace

Shader::Shader(std::vector<uint32_t> spirv) : words{std::move(spirv)} {
    try {
        Reader{words}.describe(*this);
        group_size = vkw::group_size(words);
    } catch (const std::out_of_range&) {
        resources.clear(); // It is not valid SPIR-V, which validation reports.
    }
}

} // namespace judge
