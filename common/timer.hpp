/// \file
/// Timing commands on the GPU's own clock. Taught in \ref ch22.
#pragma once

#include "common/commands.hpp"

namespace vkw {

/// Records some commands.
using Recorder = std::function<void(VkCommandBuffer)>;

/// A pair of timestamps.
class Timer {
public:
    /// Throws Skip if the queue has no clock.
    explicit Timer(const Context& gpu);

    /// Submits what `record` records, waits for it, and returns how long the GPU took.
    [[nodiscard]] double milliseconds(const Recorder& record) const;

private:
    const Context& gpu_;
    uint64_t mask_ = 0;
    Handle<VkQueryPool> pool_;
};

} // namespace vkw
