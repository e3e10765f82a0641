#include "tools/inspector/host/downstream.hpp"

#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

// Cuts parcels in two, so that each lies wholly inside `bytes` or wholly outside.
void cut_to(std::vector<Parcel>& parcels, Range bytes) {
    for (const uint64_t place : {bytes.begin, bytes.end}) {
        for (auto at = parcels.begin(); at != parcels.end(); ++at) {
            if (at->range.begin < place && place < at->range.end) {
                at = parcels.insert(at, *at);
                at->range.end = std::next(at)->range.begin = place;
            }
        }
    }
}

bool is_due(const Parcel& parcel, const Clock& finished) {
    const auto barrier = parcel.write.handed_to_host();
    return barrier && finished.has_passed(*barrier);
}

std::string record_for(const Parcel& parcel, const Clock& finished) {
    const Use& write = parcel.write.use();
    const std::string what = fmt::format("The CPU read {}. That is written by {}.",
                                         describe(write, parcel.range), describe(write));
    const Moment awaited = parcel.write.handed_to_host().value_or(write.moment);
    if (!finished.has_passed(awaited)) {
        return make_record(
            "read-before-wait", subject_of(write),
            fmt::format("{} No wait for submission {}{} had returned, and no poll had succeeded.",
                        what, awaited.submission,
                        awaited == write.moment ? ""
                                                : ", which has the barrier towards the host,"));
    }
    if (!parcel.write.handed_to_host()) {
        return make_record("no-host-barrier", subject_of(write),
                           what + " " + parcel.write.fault_towards_host());
    }
    return make_record("no-invalidate", subject_of(write),
                       what + " The memory is not coherent, and no vkInvalidateMappedMemoryRanges "
                              "covered those bytes after the wait.");
}

} // namespace

void add_parcel(const std::shared_ptr<const Use>& write) {
    auto& parcels = write->memory->parcels;
    if (!write->memory->shadow) {
        return;
    }
    std::erase_if(parcels, [&](const Parcel& earlier) {
        return earlier.tag == 0 && write->range.holds(earlier.range) &&
               write->certainty <= earlier.write.use().certainty;
    });
    parcels.push_back({Past{write}, write->range});
}

void parcels_meet(Memory& memory, const std::vector<Barrier>& barriers, Moment now,
                  const Clock& finished) {
    for (const Barrier& barrier : barriers) {
        if (barrier.buffer && barrier.buffer->memory.get() == &memory) {
            cut_to(memory.parcels, barrier.range);
        }
    }
    for (Parcel& parcel : memory.parcels) {
        parcel.write.meet(barriers, parcel.range, now, finished);
    }
}

void withhold_results(Memory& memory) {
    // A word that changed is put down to the last of the surest writes that cover it.
    std::vector<Parcel*> fresh;
    for (auto at = memory.parcels.rbegin(); at != memory.parcels.rend(); ++at) {
        if (at->tag == 0) {
            fresh.push_back(&*at);
        }
    }
    std::ranges::stable_sort(fresh, {}, [](const Parcel* parcel) {
        return std::max(parcel->write.use().certainty, Certainty::some_of_it);
    });
    Range changed;
    for (Parcel* parcel : fresh) {
        parcel->tag = ++memory.last_tag;
        parcel->range = memory.shadow->withhold(parcel->range, parcel->tag);
        changed = changed.joined(parcel->range);
    }
    std::erase_if(memory.parcels, [&](const Parcel& parcel) {
        return parcel.range.empty() || (parcel.range.overlaps(changed) &&
                                        !memory.shadow->withholds(parcel.range, parcel.tag));
    });
}

void deliver_results(Memory& memory, Range bytes, const Clock& finished) {
    cut_to(memory.parcels, bytes);
    std::erase_if(memory.parcels, [&](const Parcel& parcel) {
        const bool leaves = bytes.holds(parcel.range) && is_due(parcel, finished);
        if (leaves) {
            memory.shadow->deliver(parcel.range, parcel.tag);
        }
        return leaves;
    });
}

void set_tripwires(Memory& memory, const Clock& finished) {
    if (!memory.shadow || memory.mapping == Memory::never_mapped) {
        return;
    }
    std::vector<Tripwire> tripwires;
    if (memory.mapping == Memory::unmapped) {
        const Range all{0, memory.size};
        const std::string message = fmt::format(
            "The CPU used the pointer to {} after vkUnmapMemory.", describe(memory, all));
        tripwires.push_back({all, make_record("use-after-unmap", memory.name, message), true});
    } else {
        for (auto at = memory.parcels.rbegin(); at != memory.parcels.rend(); ++at) {
            tripwires.push_back({at->range, record_for(*at, finished)});
        }
    }
    memory.shadow->pages().watch(std::move(tripwires));
}

} // namespace inspector::host
