#include "tools/inspector/rewrite/code.hpp"

#include "common/spirv.hpp"

#include <spirv-tools/libspirv.hpp>

#include <algorithm>
#include <cstring>
#include <span>

namespace inspector::trace {
namespace {

spv_result_t add_op(void* code, const spv_parsed_instruction_t* parsed) {
    Op op{static_cast<SpvOp>(parsed->opcode), parsed->type_id, parsed->result_id};
    const int first = 1 + (op.type != 0 ? 1 : 0) + (op.id != 0 ? 1 : 0);
    op.words.assign(parsed->words + first, parsed->words + parsed->num_words);
    for (const spv_parsed_operand_t& operand : std::span{parsed->operands, parsed->num_operands}) {
        if (operand.type == SPV_OPERAND_TYPE_ID) {
            op.uses.push_back(parsed->words[operand.offset]);
        }
    }
    static_cast<Code*>(code)->ops.push_back(std::move(op));
    return SPV_SUCCESS;
}

} // namespace

std::string Op::text(std::size_t first) const {
    return vkw::Instruction{opcode, words}.text(first);
}

std::vector<Op>::iterator Code::end_of_decorations() {
    return std::ranges::find_if(ops, [](const Op& op) {
        return op.opcode == SpvOpLine ||
               (op.opcode >= SpvOpTypeVoid && op.opcode <= SpvOpTypeForwardPointer);
    });
}

Code parse(const Words& spirv) {
    Code code{spirv.at(1), spirv.at(3)};
    const spvtools::Context context{SPV_ENV_UNIVERSAL_1_6};
    if (spvBinaryParse(context.CContext(), &code, spirv.data(), spirv.size(), nullptr, add_op,
                       nullptr) != SPV_SUCCESS) {
        throw Unfollowed{"is newer than the installed SPIRV-Tools"};
    }
    return code;
}

Words assemble(const Code& code) {
    Words spirv{SpvMagicNumber, code.version, 0, code.bound, 0};
    for (const Op& op : code.ops) {
        const std::size_t start = spirv.size();
        spirv.push_back(op.opcode);
        for (const Id id : {op.type, op.id}) {
            if (id != 0) {
                spirv.push_back(id);
            }
        }
        spirv.insert(spirv.end(), op.words.begin(), op.words.end());
        spirv[start] |= static_cast<uint32_t>(spirv.size() - start) << SpvWordCountShift;
    }
    return spirv;
}

std::string find_flaw(const Words& spirv) {
    if (spirv.size() < 5 || spirv[0] != SpvMagicNumber) {
        return "It does not start as SPIR-V does.";
    }
    spvtools::SpirvTools tools{SPV_ENV_UNIVERSAL_1_6};
    std::string flaw;
    tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                                 const char* message) { flaw = message; });
    // What depends on the device's features is for the validation layer to judge.
    spvtools::ValidatorOptions options;
    options.SetSkipBlockLayout(true);
    options.SetAllowLocalSizeId(true);
    const bool is_valid = tools.Validate(spirv.data(), spirv.size(), options);
    return is_valid ? "" : flaw.empty() ? "It is not valid." : flaw.substr(0, flaw.find('\n'));
}

Words words_of(const std::string& text) {
    Words words(text.size() / 4 + 1);
    std::memcpy(words.data(), text.data(), text.size());
    return words;
}

} // namespace inspector::trace
