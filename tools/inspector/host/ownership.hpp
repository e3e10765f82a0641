// Whether a queue family owns what it reads.
#pragma once

#include "tools/inspector/host/objects.hpp"

namespace inspector::host {

// Judges a read, or notes a write, by a queue of this family.
void follow_owner(const std::shared_ptr<const Use>& use, uint32_t family);

// Follows the barrier if it is half of an ownership transfer.
void follow_transfer(const Barrier& barrier, uint32_t family);

} // namespace inspector::host
