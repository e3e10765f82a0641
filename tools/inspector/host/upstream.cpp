#include "tools/inspector/host/upstream.hpp"

#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

void report_write_in_use(const Use& use, Range changed) {
    if (use.certainty == Certainty::some_of_it &&
        use.memory->shadow->changes(use.range).size() * 2 <= use.range.size()) {
        report_not_checked(fmt::format(
            "The CPU changed part of {} while a shader that uses it was running. Which part the "
            "shader uses depends on data, so the inspector cannot tell whether they met.",
            subject_of(use)));
        return;
    }
    report("write-in-use", subject_of(use),
           fmt::format("The CPU changed {} while submission {} was in flight: no wait for it had "
                       "returned, and no poll had succeeded. Those bytes are {} by {}.",
                       describe(use, changed), use.moment.submission,
                       use.is_write ? "written" : "read", describe(use)));
}

} // namespace

void find_writes_in_use(Memory& memory, Range bytes, const Clock* finished) {
    if (!memory.shadow || memory.mapping == Memory::never_mapped) {
        return;
    }
    memory.unfinished.for_each(bytes, [&](Range run, const Unfinished& uses) {
        const Use* user = nullptr;
        const auto consider = [&](const Past& past) {
            user =
                finished == nullptr || finished->has_passed(past.use().moment) ? &past.use() : user;
        };
        std::ranges::for_each(uses.reads, consider);
        if (uses.write) {
            consider(*uses.write);
        }
        if (user == nullptr) {
            return;
        }
        if (const Range changed = memory.shadow->changes(run); !changed.empty()) {
            report_write_in_use(*user, changed);
        }
    });
}

void find_overrun(const Memory& memory) {
    if (memory.shadow && memory.mapping != Memory::never_mapped &&
        memory.shadow->is_overrun(memory.overrun_from)) {
        report("past-the-mapping", memory.name,
               fmt::format("The CPU wrote beyond the first {} bytes of {}, where its mapping ends.",
                           memory.overrun_from, memory.name));
    }
}

void take_host_writes(const Use& use) {
    Memory& memory = *use.memory;
    if (!memory.shadow || memory.mapping == Memory::never_mapped) {
        return;
    }
    find_overrun(memory);
    if (memory.is_coherent) {
        flush(memory, use.range);
        return;
    }
    const Range changed = use.is_certain() ? memory.shadow->changes(use.range) : Range{};
    if (!changed.empty()) {
        report("no-flush", subject_of(use),
               fmt::format("The CPU wrote {}, in memory that is not coherent, and did not flush "
                           "that before the batch was submitted. It is {} by {}.",
                           describe(use, changed), use.is_write ? "written" : "read",
                           describe(use)));
        find_writes_in_use(memory, use.range);
        memory.shadow->forget_changes(use.range);
        memory.freshness.write(use.range); // Fresh it may be, but one finding is enough.
    }
}

// What the CPU writes belongs to no queue family.
void flush(Memory& memory, Range bytes) {
    find_writes_in_use(memory, bytes);
    if (memory.owners.has_any(bytes) && !memory.shadow->changes(bytes).empty()) {
        memory.owners.erase(bytes);
    }
    memory.shadow->send_changes(bytes);
}

void find_unflushed_writes(Memory& memory, Range bytes) {
    if (const Range changed = memory.shadow->changes(bytes); !changed.empty()) {
        report("no-flush", memory.name,
               fmt::format("The CPU wrote {}, and vkInvalidateMappedMemoryRanges then threw that "
                           "away, because it had not been flushed.",
                           describe(memory, changed)));
        memory.shadow->forget_changes(bytes);
        memory.freshness.write(changed);
    }
}

} // namespace inspector::host
