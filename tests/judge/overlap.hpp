// Which batches a device is free to run side by side.
#pragma once

#include "tests/judge/timeline.hpp"

namespace judge {

struct Overlap {
    std::size_t dispatching = 0; // Batches that dispatch.
    std::size_t overlapped = 0;  // Those that nothing keeps apart from a copy on another queue.
};

// A batch is kept back by the semaphores that it or an earlier one of its queue waits for, and by
// whatever the CPU had waited for when it was submitted.
Overlap overlap_in(const std::vector<Json>& calls);

} // namespace judge
