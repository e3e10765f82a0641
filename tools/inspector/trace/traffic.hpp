// How much memory a dispatch touches, and what that would cost on a model GPU: 32 invocations in a
// row run each instruction together, buffers move in aligned lines of 128 bytes, and shared memory
// has 32 banks of 4-byte words.
#pragma once

#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::trace {

// Reads and writes of buffers and images, then the same of shared memory.
using Tally = std::array<uint64_t, 4>;

struct Traffic {
    std::vector<Time> accesses; // An invocation at a time.
    Tally total{};
    Tally most_in_a_group{};
    Tally most_in_an_invocation{};
    uint64_t transactions = 0;
    uint64_t bank_conflicts = 0;
};

Traffic traffic_of(const Dispatch& dispatch);

} // namespace inspector::trace
