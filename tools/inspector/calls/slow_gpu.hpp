// Lavapipe is so quick that a poll or a short wait nearly always succeeds, which hides a program
// that ignores the answer. This says "not yet" once for each submitted fence, as any GPU may.
#pragma once

#include <vulkan/vulkan.h>

#include <span>

namespace inspector::slow_gpu {

void note_submitted(VkFence fence);

// The program has been told that some work is finished, which no later answer may contradict.
void note_finished();

// Whether this wait should time out. A poll is a wait of 0 nanoseconds.
bool times_out(std::span<const VkFence> fences, bool wait_for_all, uint64_t nanoseconds);

} // namespace inspector::slow_gpu
