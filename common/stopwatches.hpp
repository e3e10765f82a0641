/// \file
/// Timestamps round the batches of several queues, and a chart of them. Plumbing for \ref ch31.
#pragma once

#include "common/timer.hpp"

namespace vkw {

/// A pair of timestamps for each batch. The device needs `hostQueryReset`, and the extension
/// `VK_EXT_calibrated_timestamps`, without which the clocks of two queues need not agree.
class Stopwatches {
public:
    /// For `columns` batches in each row. Throws Skip if one of the families has no clock.
    Stopwatches(const Context& gpu, const std::vector<uint32_t>& families,
                std::vector<std::string> rows, uint32_t columns);

    /// What `record` records, between the two timestamps of this batch.
    [[nodiscard]] Recorder around(uint32_t row, uint32_t column, Recorder record) const;

    /// Call it before each run, while none is going on.
    void reset() const;

    /// Keeps the times of the run that has just ended, under this title.
    void keep(const std::string& title);

    /// Draws the runs that were kept, one above the other and to one scale, as an SVG file.
    void draw(const std::filesystem::path& path) const;

private:
    const Context& gpu_;
    std::vector<std::string> rows_;
    uint32_t columns_;
    uint32_t queries_;
    uint64_t mask_ = UINT64_MAX;
    Handle<VkQueryPool> pool_;
    std::vector<std::pair<std::string, std::vector<double>>> runs_; // In milliseconds.
};

} // namespace vkw
