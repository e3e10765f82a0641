// 22_ticks (fix). A profiler writes one timestamp in each frame, and later says how many seconds
// after the first frame each began. No frame lasts as long as a lap of the clock, but the recording
// may. This is right on lavapipe and on NVIDIA's cards. Make it right on clocks that you do not own.
//
//   Try it:   ./workbook run 22_ticks
//   Check it: ./workbook check 22_ticks

#include "common/error.hpp"
#include "common/program.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <cstdint>

namespace {

struct Clock {
    uint32_t valid_bits; // timestampValidBits
    float period;        // timestampPeriod
};

std::vector<double> seconds_since_the_first(const std::vector<uint64_t>& stamps, Clock clock) {
    const uint64_t mask = UINT64_MAX >> (64 - clock.valid_bits);
    std::vector<double> seconds;
    seconds.reserve(stamps.size());
    for (const uint64_t stamp : stamps) {
        const uint64_t ticks = (stamp - stamps.front()) & mask;
        const uint64_t nanoseconds = ticks * static_cast<uint64_t>(clock.period);
        seconds.push_back(static_cast<double>(nanoseconds) / 1e9);
    }
    return seconds;
}

uint64_t parse_stamp(const std::string& word) {
    uint64_t stamp = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), stamp);
    if (error != std::errc{} || end != word.data() + word.size()) {
        throw vkw::Error{fmt::format("\"{}\" is not a timestamp. Give a whole number.", word)};
    }
    return stamp;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prints when each frame began, in seconds.",
                           {{"BITS", "The clock's valid bits (default: 36)"},
                            {"PICOSECONDS", "The length of a tick (default: 1000)"},
                            {"STAMP...", "In order (default: five, 30 s apart)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const Clock clock{options.whole(0, 36, 36, 64),
                          static_cast<float>(options.count(1, 1000)) / 1000};
        std::vector<uint64_t> stamps;
        for (std::size_t i = 2; i < options.arguments.size(); ++i) {
            stamps.push_back(parse_stamp(options.arguments[i]));
        }
        if (stamps.empty()) {
            stamps = {0, 30'000'000'000, 60'000'000'000, 21'280'523'264, 51'280'523'264};
        }
        fmt::print("out: {:.9g}\n", fmt::join(seconds_since_the_first(stamps, clock), " "));
    });
}
