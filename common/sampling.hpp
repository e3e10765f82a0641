/// \file
/// The one method by which this book times things. Plumbing, explained in \ref ch22.
#pragma once

#include <algorithm>
#include <array>
#include <functional>

namespace vkw {

/// Does some work so many times in a row, and returns the milliseconds that they took together.
using Sample = std::function<double(unsigned runs)>;

/// The milliseconds that one run takes, once it has been running for `warm_up` of them.
// [method]
inline double median_of_samples(const Sample& sample, double warm_up) {
    sample(1); // The first run pays for whatever was left until it was needed.
    // Runs for about 10 ms, so that starting and stopping the clock counts for little.
    const auto runs = static_cast<unsigned>(std::clamp(10 / (sample(1) + 1e-6), 1.0, 50.0));
    for (double spent = 0; spent < warm_up;) {
        spent += std::max(sample(runs), 1.0);
    }
    std::array<double, 9> times{};
    for (double& time : times) {
        time = sample(runs) / runs;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}
// [method]

} // namespace vkw
