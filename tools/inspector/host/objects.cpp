#include "tools/inspector/host/objects.hpp"

#include <fmt/format.h>

namespace inspector::host {

std::string describe(const Memory& memory, Range bytes, const Buffer* buffer) {
    for (const auto& each : memory.buffers) {
        const auto candidate = each.lock();
        if (buffer == nullptr && candidate && candidate->range.overlaps(bytes)) {
            buffer = candidate.get();
        }
    }
    const Range all = buffer != nullptr ? buffer->range : Range{0, memory.size};
    const std::string& name = buffer != nullptr ? buffer->name : memory.name;
    const Range part = bytes.within(all);
    if (part == all || part.empty() || memory.is_an_image) {
        return name;
    }
    return fmt::format("bytes {} to {} of {}", part.begin - all.begin, part.end - all.begin - 1,
                       name);
}

std::string describe(const Use& use, Range bytes) {
    return describe(*use.memory, bytes, use.buffer.get());
}

std::string describe(const Use& use) {
    if (use.is_the_screens) {
        return use.command;
    }
    return fmt::format("{} of submission {}{}{}", use.command, use.moment.submission,
                       use.place.empty() ? "" : ", at ", use.place);
}

const std::string& subject_of(const Use& use) {
    return use.buffer ? use.buffer->name : use.memory->name;
}

} // namespace inspector::host
