#include "tools/inspector/rewrite/loops.hpp"

#include <algorithm>

namespace inspector::trace {

Loops::Loops(Writer& writer) : writer_{writer} {
    Id current = 0;
    for (const Op& op : writer.original()) {
        current = op.opcode == SpvOpLabel ? op.id : current;
        Block& block = blocks_[current];
        block.has_barrier |= op.opcode == SpvOpControlBarrier;
        if (op.opcode == SpvOpLoopMerge) {
            block.merge = &op;
        } else if (op.opcode == SpvOpBranch) {
            block.next = {op.uses[0]};
        } else if (op.opcode == SpvOpBranchConditional || op.opcode == SpvOpSwitch) {
            block.next.insert(op.uses.begin() + 1, op.uses.end());
        }
    }
    // The only way out of a loop is through its merge block.
    for (const auto& [header, block] : blocks_) {
        Counted loop{header};
        for (std::vector<Id> open{header}; block.merge != nullptr && !open.empty();) {
            const Id at = open.back();
            open.pop_back();
            if (at != block.merge->words[0] && loop.blocks.insert(at).second) {
                open.insert(open.end(), blocks_.at(at).next.begin(), blocks_.at(at).next.end());
            }
        }
        for (const Id id : loop.blocks) {
            ++blocks_.at(id).depth;
            blocks_.at(header).holds_a_loop |= id != header && blocks_.at(id).merge != nullptr;
        }
        if (std::ranges::any_of(loop.blocks, [&](Id id) { return blocks_.at(id).has_barrier; })) {
            counted_.push_back(std::move(loop));
        }
    }
}

const Op* Loops::merge_of(Id block) const {
    return blocks_.at(block).merge;
}

bool Loops::may_be_hot(Id header) const {
    const auto holds_it = [&](const Counted& loop) { return loop.blocks.contains(header); };
    return blocks_.at(header).depth > 1 && !blocks_.at(header).holds_a_loop &&
           std::ranges::none_of(counted_, holds_it);
}

void Loops::count_turn(Id header) {
    const auto loop = std::ranges::find(counted_, header, &Counted::header);
    if (loop == counted_.end()) {
        return;
    }
    const Id continue_target = merge_of(header)->words[1];
    loop->turn = writer_.new_id();
    Words sources;
    for (const auto& [id, block] : blocks_) {
        if (block.next.contains(header)) {
            const bool goes_round = loop->blocks.contains(id) || id == continue_target;
            sources.insert(sources.end(), {goes_round ? loop->turn : writer_.number(0), id});
        }
    }
    const Id before = writer_.compute(SpvOpPhi, sources);
    writer_.put({SpvOpIAdd, writer_.uint_type(), loop->turn, {before, writer_.number(1)}});
}

Id Loops::turns_at(Id block) {
    constexpr uint32_t mixer = 2'654'435'761;
    Id turns = writer_.number(0);
    for (const Counted& loop : counted_) {
        if (loop.blocks.contains(block)) {
            turns = writer_.compute(
                SpvOpIAdd, {writer_.compute(SpvOpIMul, {turns, writer_.number(mixer)}), loop.turn});
        }
    }
    return turns;
}

} // namespace inspector::trace
