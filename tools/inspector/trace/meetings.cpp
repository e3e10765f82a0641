#include "tools/inspector/trace/meetings.hpp"

#include <utility>

namespace inspector::trace {

Meetings::Outcome Meetings::note(Time time) {
    Group& group = groups_[dispatch_.group_at(time)];
    group.passed.resize(dispatch_.group_size);
    const Site::Kind kind = dispatch_.site_at(time).kind;
    Outcome outcome = kind == Site::barrier ? arrive(group, time) : leave(group, time);
    // Once they are out of step, every later barrier would be a finding too.
    if (outcome.barrier != 0 && std::exchange(group.has_diverged, true)) {
        outcome = {};
    }
    if (kind == Site::ends && ++group.ended == dispatch_.group_size) {
        groups_.erase(dispatch_.group_at(time));
        outcome.is_everyone = true;
    }
    return outcome;
}

bool Meetings::is_ahead(Time time) {
    const Group& group = groups_[dispatch_.group_at(time)];
    const uint32_t passed = group.passed.empty() ? 0 : group.passed[dispatch_.local_at(time)];
    return passed > 0 && group.meetings[passed - 1].arrived < dispatch_.group_size;
}

Meetings::Outcome Meetings::arrive(Group& group, Time time) {
    const uint32_t number = group.passed[dispatch_.local_at(time)]++;
    if (number == group.meetings.size()) {
        group.meetings.push_back({time});
    }
    if (group.soonest_out != 0 && group.passed[dispatch_.local_at(group.soonest_out)] <= number) {
        return {.barrier = time, .elsewhere = group.soonest_out};
    }
    Meeting& meeting = group.meetings[number];
    const Record& first = dispatch_.at(meeting.first);
    if (first.site() != dispatch_.at(time).site() || first.offset != dispatch_.at(time).offset) {
        return {.barrier = meeting.first, .elsewhere = time};
    }
    return {.is_everyone = ++meeting.arrived == dispatch_.group_size};
}

Meetings::Outcome Meetings::leave(Group& group, Time time) {
    const uint32_t passed = group.passed[dispatch_.local_at(time)];
    if (group.soonest_out == 0 || passed < group.passed[dispatch_.local_at(group.soonest_out)]) {
        group.soonest_out = time;
    }
    return passed < group.meetings.size()
               ? Outcome{.barrier = group.meetings[passed].first, .elsewhere = time}
               : Outcome{};
}

} // namespace inspector::trace
