#include "tools/inspector/host/ownership.hpp"

#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

std::string fault_of(const Owner& owner, uint32_t family) {
    if (!owner.released_to) {
        return fmt::format("Family {} never released it.", owner.family);
    }
    return fmt::format("Family {} released it to family {}, and family {} never acquired it.",
                       owner.family, *owner.released_to, family);
}

void judge_owner(const Use& read, uint32_t family) {
    read.memory->owners.for_each(read.range, [&](Range run, const Owner& owner) {
        if (owner.write->buffer == read.buffer && (owner.family != family || owner.released_to)) {
            report("no-ownership-transfer", subject_of(read),
                   fmt::format("Queue family {} reads {} in {}. That was written in {}, and it "
                               "is VK_SHARING_MODE_EXCLUSIVE. {}",
                               family, describe(read, run), describe(read), describe(*owner.write),
                               fault_of(owner, family)));
        } else if (owner.acquire && owner.acquire->use().moment == read.moment &&
                   owner.acquire->fault_towards(read) != nullptr) {
            report("no-ownership-transfer", subject_of(read),
                   fmt::format("{} acquires {}, but its destination half does not name {}, so that "
                               "may read them first.",
                               describe(owner.acquire->use()), describe(read, run),
                               describe(read)));
        }
    });
}

void judge_release(const Barrier& barrier, const Use& release) {
    release.memory->unfinished.for_each(release.range, [&](Range run, const Unfinished& uses) {
        if (uses.write && uses.write->use().moment.queue == release.moment.queue &&
            uses.write->fault_towards(barrier, release.moment) != nullptr) {
            report("no-ownership-transfer", subject_of(release),
                   fmt::format("{} releases {}, but its source half does not name the write in {}, "
                               "so that may be left behind.",
                               describe(release), describe(release, run),
                               describe(uses.write->use())));
        }
    });
}

} // namespace

void follow_owner(const std::shared_ptr<const Use>& use, uint32_t family) {
    Memory& memory = *use->memory;
    if (use->is_write && use->certainty != Certainty::unlikely) {
        // A write needs no transfer: it may give the old contents up.
        memory.owners.erase(use->range);
        if (use->is_certain() && !use->buffer->is_shared) {
            memory.owners.assign(use->range, {use, family});
        }
    } else if (!use->is_write && use->is_certain()) {
        judge_owner(*use, family);
    }
}

void follow_transfer(const Barrier& barrier, const Queue& queue, Moment now,
                     const std::string& command) {
    const auto transfer = std::make_shared<Use>(Use{.buffer = barrier.buffer,
                                                    .memory = barrier.buffer->memory,
                                                    .range = barrier.range,
                                                    .is_write = true,
                                                    .stage = changing_layout,
                                                    .command = command,
                                                    .moment = now});
    if (queue.family == barrier.from_family) {
        judge_release(barrier, *transfer);
    }
    transfer->memory->owners.for_each(barrier.range, [&](Range run, Owner& owner) {
        if (owner.family != barrier.from_family) {
            return;
        }
        if (queue.family == barrier.from_family) {
            owner = {owner.write, owner.family, barrier.to_family, now};
        } else if (queue.family == barrier.to_family && owner.released_to == queue.family) {
            if (!queue.clock.has_passed(owner.released_in)) {
                report(
                    "hazard", subject_of(*transfer),
                    fmt::format("{} acquires {}, and submission {} releases them. No semaphore or "
                                "fence makes the acquire wait for the release.",
                                describe(*transfer), describe(*transfer, run),
                                owner.released_in.submission));
            }
            owner = {.write = owner.write, .family = queue.family, .acquire{{transfer, barrier}}};
        }
    });
}

void acquires_meet(Memory& memory, const std::vector<Barrier>& barriers, Moment now) {
    memory.owners.for_each({0, memory.size}, [&](Range run, Owner& owner) {
        if (owner.acquire && owner.acquire->use().moment == now) {
            owner.acquire->meet(barriers, run, now, {});
        }
    });
}

} // namespace inspector::host
