// Whether a queue family owns what it reads.
#pragma once

#include "tools/inspector/host/device.hpp"

namespace inspector::host {

// Judges a read, or notes a write, by a queue of this family.
void follow_owner(const std::shared_ptr<const Use>& use, uint32_t family);

// Follows a barrier that is half of an ownership transfer, in this command of the batch `now`.
void follow_transfer(const Barrier& barrier, const Queue& queue, Moment now,
                     const std::string& command);

// Later barriers of its batch may make more commands wait for an acquire.
void acquires_meet(Memory& memory, const std::vector<Barrier>& barriers, Moment now);

} // namespace inspector::host
