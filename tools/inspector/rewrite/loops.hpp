// Counts the turns of each loop that has a barrier in it. Two invocations at one barrier() on
// different turns have not reached the same barrier.
#pragma once

#include "tools/inspector/rewrite/writer.hpp"

#include <set>

namespace inspector::trace {

class Loops {
public:
    explicit Loops(Writer& writer);

    // The OpLoopMerge of a block that heads a loop, or null.
    [[nodiscard]] const Op* merge_of(Id block) const;

    [[nodiscard]] bool is_in_a_loop(Id block) const { return blocks_.at(block).depth > 0; }

    // Whether the loop with this header may be where an invocation makes very many turns: it is
    // the inmost of a nest that has no barrier, and so does not share its work among a workgroup.
    [[nodiscard]] bool may_be_hot(Id header) const;

    // Call it after the phis of each block that heads a loop.
    void count_turn(Id header);

    // One number for the turns of all the loops that the block is in. For one loop, it is the turn.
    Id turns_at(Id block);

private:
    struct Block {
        std::set<Id> next;
        const Op* merge = nullptr;
        bool has_barrier = false;
        int depth = 0; // How many loops it is in, a header's own among them.
        bool holds_a_loop = false;
    };

    struct Counted {
        Id header = 0;
        std::set<Id> blocks;
        Id turn = 0;
    };

    Writer& writer_;
    std::map<Id, Block> blocks_;
    std::vector<Counted> counted_;
};

} // namespace inspector::trace
