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

void follow_transfer(const Barrier& barrier, uint32_t family) {
    if (!barrier.buffer || !barrier.buffer->memory || barrier.from_family == barrier.to_family) {
        return;
    }
    barrier.buffer->memory->owners.for_each(barrier.range, [&](Range, Owner& owner) {
        if (owner.family != barrier.from_family) {
            return;
        }
        if (family == barrier.from_family) {
            owner.released_to = barrier.to_family;
        } else if (family == barrier.to_family && owner.released_to == family) {
            owner = {owner.write, family};
        }
    });
}

} // namespace inspector::host
