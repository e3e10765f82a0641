// Commands that touch the same bytes with nothing to order them. Validation looks for these too,
// but version 1.3.239 misses some, and takes a timeline semaphore for no order at all.
#pragma once

#include "tools/inspector/host/objects.hpp"

namespace inspector::host {

void find_hazard(const Use& next);

// The same for the change of layout that a barrier makes.
void find_hazard(const Use& change, const Barrier& barrier);

// Remembers the use until the CPU has waited for it.
void add_unfinished(const std::shared_ptr<const Use>& use);

void unfinished_meet(Memory& memory, const std::vector<Barrier>& barriers, Moment now);

void forget_finished(Memory& memory, const Clock& finished);

template <typename Visit>
void for_each_unfinished(Memory& memory, Visit visit) {
    memory.unfinished.for_each({0, memory.size}, [&](Range run, Unfinished& uses) {
        if (uses.write) {
            visit(run, *uses.write);
        }
        for (Past& read : uses.reads) {
            visit(run, read);
        }
    });
}

} // namespace inspector::host
