// What is known to have finished. Batches finish in order on one queue, so a count for each will do.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace inspector::host {

// One batch.
struct Moment {
    std::size_t queue = 0;
    uint64_t submission = 0; // Counted from 1 over the whole device.

    bool operator==(const Moment&) const = default;
};

class Clock {
public:
    [[nodiscard]] bool has_passed(Moment moment) const {
        return moment.queue < latest_.size() && moment.submission <= latest_[moment.queue];
    }

    void pass(Moment moment) {
        latest_.resize(std::max(latest_.size(), moment.queue + 1));
        latest_[moment.queue] = std::max(latest_[moment.queue], moment.submission);
    }

    void catch_up_with(const Clock& other) {
        for (std::size_t queue = 0; queue < other.latest_.size(); ++queue) {
            pass({queue, other.latest_[queue]});
        }
    }

    // What is left if all that is known is that one of the two holds.
    void keep_common_with(const Clock& other) {
        latest_.resize(std::min(latest_.size(), other.latest_.size()));
        for (std::size_t queue = 0; queue < latest_.size(); ++queue) {
            latest_[queue] = std::min(latest_[queue], other.latest_[queue]);
        }
    }

private:
    std::vector<uint64_t> latest_;
};

} // namespace inspector::host
