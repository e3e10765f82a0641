/// \file
/// Timeline semaphores, and work that passes between queues. Taught in \ref ch31.
#pragma once

#include "common/barriers.hpp"
#include "common/commands.hpp"

namespace vkw {

/// A family that can only copy, or else `fallback`.
uint32_t find_transfer_family(VkPhysicalDevice device, uint32_t fallback);

/// A queue and its family.
struct Queue {
    uint32_t family{}; ///< For its command pools, and for transfers of ownership.
    VkQueue handle{};  ///< The queue itself.
};

/// A device with timeline semaphores, and a queue for copies.
struct TwoQueues {
    /// Opens the device, as Context does.
    explicit TwoQueues(const Options& options);

    Context gpu;    ///< Its queue is #compute.
    Queue compute;  ///< For dispatches.
    Queue transfer; ///< The same queue, on a device that has no family for copies alone.
};

/// A timeline semaphore whose value is 0. Its destruction waits for the device to be idle.
Handle<VkSemaphore> create_timeline(const Context& gpu);

/// A value of a timeline.
struct Point {
    VkSemaphore timeline{}; ///< The semaphore. A wait may have none.
    uint64_t value = 0;     ///< A wait for 0 is always over.
};

/// Submits a recording that starts once `wait` is reached, and reaches `signal` when it is done.
void submit_between(const Queue& queue, Point wait, const Commands& commands, Point signal);

/// Returns once the timeline has reached that value.
void wait_for(const Context& gpu, Point point);

/// Records one half of a transfer of ownership. A release has only a `source`, and an acquire has
/// only a `destination`.
void record_handover(VkCommandBuffer commands, const Buffer& buffer, const Queue& from,
                     const Queue& to, Use source, Use destination);

} // namespace vkw
