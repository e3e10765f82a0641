#include "tools/inspector/rewrite/survey.hpp"

#include "tools/inspector/rewrite/meanings.hpp"

#include <algorithm>
#include <set>

namespace inspector::trace {
namespace {

// The constant comes later in a module than the execution mode, and overrides it.
void note_group_size(Survey& found, const Op& op, const shader::Module& module) {
    const bool is_literal =
        op.opcode == SpvOpExecutionMode && op.words[1] == SpvExecutionModeLocalSize;
    const bool is_by_id =
        op.opcode == SpvOpExecutionModeId && op.words[1] == SpvExecutionModeLocalSizeId;
    const bool is_constant =
        op.id != 0 && module.decoration(op.id, SpvDecorationBuiltIn) == SpvBuiltInWorkgroupSize;
    for (std::size_t axis = 0; (is_literal || is_by_id || is_constant) && axis < 3; ++axis) {
        const uint32_t word = op.words.at(axis + (is_constant ? 0 : 2));
        found.group_size[axis] = is_literal ? word : module.constant(word).value();
    }
}

void note_choices(Survey& found, const Code& code, const shader::Module& module) {
    std::unordered_map<Id, int> uses;
    std::unordered_map<Id, const Op*> makers;
    for (const Op& op : code.ops) {
        makers[op.id] = &op;
        if (op.opcode == SpvOpDecorate || op.opcode == SpvOpName) {
            continue;
        }
        for (const Id use : op.uses) {
            ++uses[use];
        }
    }
    std::set<Id> recent_loads; // Nothing since them has had any effect.
    for (const Op& op : code.ops) {
        if (op.opcode == SpvOpLoad) {
            recent_loads.insert(op.id);
        } else if ((op.type == 0 && op.opcode != SpvOpLine) || is_atomic(op.opcode)) {
            recent_loads.clear();
        } else if (op.opcode == SpvOpSelect) {
            // Between vectors, the one condition is copied into each component.
            const Op* condition = makers.at(op.words[0]);
            if (condition->opcode == SpvOpCompositeConstruct &&
                std::ranges::count(condition->words, condition->words[0]) ==
                    std::ssize(condition->words)) {
                condition = makers.at(condition->words[0]);
            }
            for (const Id value : {op.words[1], op.words[2]}) {
                if (recent_loads.contains(value) && uses[value] == 1 &&
                    !module.is_vector(condition->type)) {
                    found.choices[value] = {op.id, condition->id, value == op.words[1]};
                }
            }
        }
    }
}

} // namespace

Survey survey(const Code& code, const shader::Module& module, const Needs& needs) {
    Survey found;
    for (const Op& op : code.ops) {
        note_group_size(found, op, module);
        found.do_fences_share |= shares_writes(op, module);
        if (op.opcode == SpvOpMemoryModel && op.words[1] == SpvMemoryModelVulkan) {
            found.whole_device = SpvScopeQueueFamily;
        } else if (op.opcode == SpvOpVariable && op.words[0] == SpvStorageClassWorkgroup) {
            found.has_barriers_or_shared = true;
        } else if (op.opcode == SpvOpTypePointer) {
            found.has_pointers |= op.words[0] == SpvStorageClassPhysicalStorageBuffer;
        } else if (op.opcode == SpvOpMemoryBarrier) {
            found.has_fences = true;
        } else if (op.opcode == SpvOpControlBarrier) {
            found.has_barriers_or_shared = true;
            found.logs_shared_fences |= !barrier_site(op, module).order.covers(Space::shared);
        } else if (is_atomic(op.opcode) && needs.is_used(op.id)) {
            found.has_flags = found.logs_shared_fences = true;
        }
    }
    if (std::ranges::count(found.group_size, 0U) > 0) {
        throw Unfollowed{"has a workgroup of no invocations"};
    }
    note_choices(found, code, module);
    return found;
}

} // namespace inspector::trace
