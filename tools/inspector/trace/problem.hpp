// A mistake that a trace shows, with one example of it.
#pragma once

#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::trace {

// What an access lacks, to be safe after another.
enum class Lack { nothing, waiting, release, acquire, coherence };

struct Problem {
    // A cause comes before what may follow from it.
    enum Kind { bad_index, past_the_range, divergence, race, unwritten };
    Kind kind{};
    Time time = 0;
    Time earlier = 0; // The other party, if there is one.
    Range bytes;      // From the start of the variable at `time`.
    Lack lack = Lack::nothing;
    uint64_t count = 1;
};

// False if the records make no sense. A wild pointer that was let through may hit them.
bool is_sound(const Dispatch& dispatch);

// All that are in the dispatch, with those of one kind and one pair of lines folded. It notes in
// each allocation what the dispatch wrote.
std::vector<Problem> find_problems(const Dispatch& dispatch);

} // namespace inspector::trace
