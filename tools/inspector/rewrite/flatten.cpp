#include "tools/inspector/rewrite/flatten.hpp"

#include <spirv-tools/optimizer.hpp>

#include <algorithm>

namespace inspector::trace {
namespace {

Id keep_one_entry_point(Code& code, const std::string& name) {
    const auto is_wanted = [&](const Op& op) {
        return op.opcode == SpvOpEntryPoint && op.words[0] == SpvExecutionModelGLCompute &&
               op.text(2) == name;
    };
    const auto found = std::ranges::find_if(code.ops, is_wanted);
    if (found == code.ops.end()) {
        throw Unfollowed{"has no such entry point"};
    }
    const Id main = found->words[1];
    std::erase_if(code.ops, [&](const Op& op) {
        const bool is_mode = op.opcode == SpvOpExecutionMode || op.opcode == SpvOpExecutionModeId;
        return (op.opcode == SpvOpEntryPoint && !is_wanted(op)) || (is_mode && op.words[0] != main);
    });
    return main;
}

// Inlining makes one return of them all, and a finding should name the one that was taken.
std::set<Id> mark_returns(Code& code, Id main) {
    std::set<Id> marks;
    const auto condition = std::ranges::find(code.ops, SpvOpTypeBool, &Op::opcode);
    if (condition == code.ops.end()) {
        return marks;
    }
    const Id type = condition->id;
    for (auto at = std::ranges::find(code.ops, main, &Op::id); at->opcode != SpvOpFunctionEnd;
         ++at) {
        if (at->opcode == SpvOpReturn && std::next(at)->opcode != SpvOpFunctionEnd) {
            marks.insert(code.bound);
            at = std::next(code.ops.insert(at, {SpvOpUndef, type, code.bound++}));
        }
    }
    return marks;
}

// Inlining drops the names of a function's variables and keeps their decorations, so each name
// travels as one.
std::vector<Words> hide_local_names(Code& code) {
    std::set<Id> locals;
    for (const Op& op : code.ops) {
        if (op.opcode == SpvOpVariable && op.words[0] == SpvStorageClassFunction) {
            locals.insert(op.id);
        }
    }
    std::vector<Words> names;
    std::vector<Op> decorations;
    for (const Op& op : code.ops) {
        if (op.opcode == SpvOpName && locals.contains(op.words[0])) {
            const auto number = static_cast<uint32_t>(names.size());
            decorations.push_back({SpvOpDecorate, 0, 0, {op.words[0], SpvDecorationIndex, number}});
            names.push_back(op.words);
        }
    }
    code.ops.insert(code.end_of_decorations(), decorations.begin(), decorations.end());
    return names;
}

void restore_local_names(Code& code, const std::vector<Words>& names) {
    for (Op& op : code.ops) {
        if (op.opcode == SpvOpDecorate && op.words[1] == SpvDecorationIndex) {
            Words name = names.at(op.words[2]);
            name[0] = op.words[0];
            op = {SpvOpName, 0, 0, name};
        }
    }
}

// A variable that holds an address must say whether that may alias. Some versions of the inliner
// forget that for a function's result.
void let_addresses_alias(Code& code) {
    std::set<Id> addresses; // Their types, and arrays of those.
    std::set<Id> holders;
    std::set<Id> decorated;
    std::vector<Op> decorations;
    for (const Op& op : code.ops) {
        if (op.opcode == SpvOpDecorate && (op.words[1] == SpvDecorationAliasedPointer ||
                                           op.words[1] == SpvDecorationRestrictPointer)) {
            decorated.insert(op.words[0]);
        } else if ((op.opcode == SpvOpTypePointer &&
                    op.words[0] == SpvStorageClassPhysicalStorageBuffer) ||
                   (op.opcode == SpvOpTypeArray && addresses.contains(op.words[0]))) {
            addresses.insert(op.id);
        } else if (op.opcode == SpvOpTypePointer && addresses.contains(op.words[1])) {
            holders.insert(op.id);
        } else if (op.opcode == SpvOpVariable && holders.contains(op.type) &&
                   !decorated.contains(op.id)) {
            decorations.push_back({SpvOpDecorate, 0, 0, {op.id, SpvDecorationAliasedPointer}});
        }
    }
    code.ops.insert(code.end_of_decorations(), decorations.begin(), decorations.end());
}

} // namespace

Flat flatten(const Words& spirv, const std::string& entry_point,
             const Specialization& specialization) {
    Code code = parse(spirv);
    Flat flat{Sources{code}};
    flat.returns = mark_returns(code, keep_one_entry_point(code, entry_point));
    const auto names = hide_local_names(code);
    for (Op& op : code.ops) {
        if (op.opcode == SpvOpFunction) {
            op.words[0] = SpvFunctionControlMaskNone;
        }
    }

    // No pass here touches arithmetic, so none can change a result.
    spvtools::Optimizer optimizer{SPV_ENV_UNIVERSAL_1_6};
    optimizer.SetMessageConsumer([](auto&&...) {});
    optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(specialization))
        .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
        .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass())
        .RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateMergeReturnPass())
        .RegisterPass(spvtools::CreateInlineExhaustivePass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass());
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    Words words = assemble(code);
    if (!optimizer.Run(words.data(), words.size(), &words, options)) {
        throw Unfollowed{"has calls that could not be written out"};
    }
    flat.code = parse(words);
    restore_local_names(flat.code, names);
    let_addresses_alias(flat.code);
    return flat;
}

} // namespace inspector::trace
