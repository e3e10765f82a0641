/// \file
/// Recording and submitting commands. Taught in \ref ch06.
#pragma once

#include "common/descriptors.hpp"
#include "common/pipeline.hpp"

namespace vkw {

/// A primary command buffer with a pool of its own.
struct Commands {
    Handle<VkCommandPool> pool; ///< Destroying it frees the command buffer.
    VkCommandBuffer handle{};   ///< The command buffer itself.
};

/// Makes a command buffer and calls `record` between its begin and its end.
/// The recording may be submitted again each time that it has finished.
Commands record_commands(const Context& gpu, const std::function<void(VkCommandBuffer)>& record);

/// The same, for a queue of another family than the Context's. See \ref ch31.
Commands record_commands(const Context& gpu, uint32_t family,
                         const std::function<void(VkCommandBuffer)>& record);

/// How many workgroups cover `items`, rounded up. Throws an Error if the device allows fewer.
uint32_t group_count(const Context& gpu, std::size_t items, uint32_t group_size);

/// Records the binding of a pipeline and of its set, and a dispatch of `groups` workgroups.
void record_dispatch(VkCommandBuffer commands, const Pipeline& pipeline, const DescriptorSet& set,
                     uint32_t groups);

/// Records the barrier that lets the CPU see what earlier dispatches wrote.
void record_host_barrier(VkCommandBuffer commands);

/// Hands a recording to the queue and returns at once. `fence`, if any, is signalled at its end.
void submit(const Context& gpu, const Commands& commands, VkFence fence = VK_NULL_HANDLE);

/// Submits a recording, and waits until the queue has nothing left to do.
void submit_and_wait(const Context& gpu, const Commands& commands);

} // namespace vkw
