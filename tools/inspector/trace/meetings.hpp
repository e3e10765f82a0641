// Whether all of a workgroup meet at each barrier().
#pragma once

#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::trace {

class Meetings {
public:
    struct Outcome {
        bool is_everyone = false; // The last invocation has arrived, or has ended.
        Time barrier = 0;         // If they have diverged: one that waits…
        Time elsewhere = 0;       // …and one that does not come.
    };

    explicit Meetings(const Dispatch& dispatch) : dispatch_{dispatch} {}

    // Takes the record of a barrier, a return or an end.
    Outcome note(Time time);

    // Whether this record's invocation has gone past a barrier that not all have come to.
    bool is_ahead(Time time);

private:
    struct Meeting {
        Time first = 0;
        uint32_t arrived = 0;
    };

    struct Group {
        std::vector<uint32_t> passed; // How many barriers, for each invocation.
        std::vector<Meeting> meetings;
        Time soonest_out = 0; // Of those that have left, the one that passed the fewest.
        uint32_t ended = 0;
        bool has_diverged = false;
    };

    Outcome arrive(Group& group, Time time);
    Outcome leave(Group& group, Time time);

    const Dispatch& dispatch_;
    ForEachGroup<Group> groups_;
};

} // namespace inspector::trace
