// From the CPU to the GPU. A write to coherent memory crosses when a batch needs it, and any other
// only when it is flushed. No write may land on bytes that an unfinished batch uses.
#pragma once

#include "tools/inspector/host/objects.hpp"

namespace inspector::host {

// Before a batch makes this use.
void take_host_writes(const Use& use);

void flush(Memory& memory, Range bytes);

// Before an invalidate, which throws such writes away.
void find_unflushed_writes(Memory& memory, Range bytes);

// Before the uses that `finished` has passed are forgotten. Null is all of them.
void find_writes_in_use(Memory& memory, Range bytes, const Clock* finished = nullptr);

// Reports a write that ran on past the end of what was mapped.
void find_overrun(const Memory& memory);

} // namespace inspector::host
