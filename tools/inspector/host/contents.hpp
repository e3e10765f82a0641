// Whether what a command reads is defined: something wrote it, and this queue family owns it.
#pragma once

#include "tools/inspector/host/objects.hpp"

namespace inspector::host {

// Nothing has written any of the bytes that it uses.
bool is_fresh(const Use& use);

// Judges a read, or notes a write, by a queue of this family.
void follow_contents(const std::shared_ptr<const Use>& use, uint32_t family);

// Follows the barrier if it is half of an ownership transfer.
void follow_transfer(const Barrier& barrier, uint32_t family);

} // namespace inspector::host
