// From the GPU to the CPU. What a batch changes is withheld, as a parcel, until a barrier has
// handed it to the host, the CPU has waited for that, and if need be has invalidated its cache.
#pragma once

#include "tools/inspector/host/objects.hpp"

namespace inspector::host {

void add_parcel(const std::shared_ptr<const Use>& write);

void parcels_meet(Memory& memory, const std::vector<Barrier>& barriers, Moment now,
                  const Clock& finished);

// After a batch has run.
void withhold_results(Memory& memory);

// Delivers what is due in these bytes. For memory that is not coherent, this is an invalidate.
void deliver_results(Memory& memory, Range bytes, const Clock& finished);

// Sets the guard to say, of each read that would be a mistake, which mistake it is.
void set_tripwires(Memory& memory, const Clock& finished);

} // namespace inspector::host
