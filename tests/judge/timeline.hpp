// The submissions of a run: what each held, and when the CPU learned that it had finished.
#pragma once

#include "tests/judge/steps.hpp"

namespace judge {

// Times are places in the log of calls.
struct Submission {
    Id queue = 0;
    Id fence = 0;
    std::vector<Json> commands; // With those of secondary command buffers in their place.
    std::vector<Step> steps;
    std::size_t dispatches = 0;
    std::size_t submitted = 0;
    std::size_t finished = SIZE_MAX;
    std::string learned_by; // The call that told the CPU.

    [[nodiscard]] bool in_flight_at(std::size_t time) const {
        return submitted <= time && time < finished;
    }
};

using Timeline = std::vector<Submission>;

Timeline timeline_of(const std::vector<Json>& calls);

// Only the submissions that dispatch.
Timeline batches_of(const std::vector<Json>& calls);

// Every dispatch that was submitted, in order.
std::vector<Step> dispatches_of(const std::vector<Json>& calls);

std::size_t count_in_flight(const Timeline& timeline, std::size_t time);
std::size_t most_in_flight(const Timeline& timeline);

} // namespace judge
