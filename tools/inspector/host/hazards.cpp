#include "tools/inspector/host/hazards.hpp"

#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

const char* verb_for(const Use& use) {
    return use.stage == changing_layout ? "given a new layout by"
           : use.is_write               ? "written by"
                                        : "read by   ";
}

void judge(const Past& past, const Use& next, const char* fault) {
    if (fault == nullptr) {
        return;
    }
    const Use& earlier = past.use();
    report("hazard", subject_of(next),
           fmt::format("{}-AFTER-{} on {}\n  {} {}\n  {} {}\n{}", next.is_write ? "WRITE" : "READ",
                       earlier.is_write ? "WRITE" : "READ",
                       describe(next, next.range.within(earlier.range)), verb_for(earlier),
                       describe(earlier), verb_for(next), describe(next), fault));
}

template <typename Visit>
void for_each_rival(const Use& next, Visit visit) {
    next.memory->unfinished.for_each(next.range, [&](Range, const Unfinished& uses) {
        // A write that is ordered after the reads since the last write is ordered after that too.
        if (next.is_write && !uses.reads.empty()) {
            std::ranges::for_each(uses.reads, visit);
        } else if (uses.write) {
            visit(*uses.write);
        }
    });
}

} // namespace

void find_hazard(const Use& next) {
    for_each_rival(next, [&](const Past& past) { judge(past, next, past.fault_towards(next)); });
}

void find_hazard(const Use& change, const Barrier& barrier) {
    for_each_rival(change, [&](const Past& past) {
        judge(past, change, past.fault_towards(barrier, change.moment));
    });
}

void add_unfinished(const std::shared_ptr<const Use>& use) {
    auto& unfinished = use->memory->unfinished;
    if (use->is_write) {
        unfinished.assign(use->range, {Past{use}, {}});
        return;
    }
    unfinished.fill(use->range);
    unfinished.for_each(use->range, [&](Range, Unfinished& uses) {
        // Whatever waits for this read waits for the earlier ones of its stage and queue too.
        std::erase_if(uses.reads, [&](const Past& read) {
            return read.use().stage == use->stage && read.use().moment.queue == use->moment.queue;
        });
        uses.reads.emplace_back(use);
    });
}

void unfinished_meet(Memory& memory, const std::vector<Barrier>& barriers, Moment now) {
    for (const Barrier& barrier : barriers) {
        if (barrier.buffer && barrier.buffer->memory.get() == &memory) {
            memory.unfinished.for_each(barrier.range, [](Range, Unfinished&) {}); // To cut them.
        }
    }
    for_each_unfinished(memory, [&](Range run, Past& past) { past.meet(barriers, run, now, {}); });
}

void forget_finished(Memory& memory, const Clock& finished) {
    const auto is_finished = [&](const Past& past) {
        return finished.has_passed(past.use().moment);
    };
    memory.unfinished.for_each({0, memory.size}, [&](Range, Unfinished& uses) {
        std::erase_if(uses.reads, is_finished);
        if (uses.write && is_finished(*uses.write)) {
            uses.write.reset();
        }
    });
    memory.unfinished.erase_if(
        [](const Unfinished& uses) { return !uses.write && uses.reads.empty(); });
}

} // namespace inspector::host
