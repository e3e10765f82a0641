/// \file
/// Knowing when the GPU is done. Taught in \ref ch07.
#pragma once

#include "common/context.hpp"

namespace vkw {

/// A fence that is not signalled.
Handle<VkFence> create_fence(const Context& gpu);

/// Whether the fence is signalled. It does not wait.
bool is_signalled(const Context& gpu, VkFence fence);

/// Waits until the fence is signalled, saying so once a second, then resets it for its next use.
void wait_and_reset(const Context& gpu, VkFence fence);

} // namespace vkw
