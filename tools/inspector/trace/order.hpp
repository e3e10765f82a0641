// Whether one invocation's access is ordered before another's.
//
// News of the earlier access spreads as time goes on: to a workgroup at its barrier(), to a
// subgroup at its own, and through an atomic variable to whoever reads that later. Hearing of it is
// enough to overwrite what it read. To see what it wrote takes more: a memory barrier must release
// it before it spreads, and after an atomic, another must acquire it.
#pragma once

#include "tools/inspector/trace/problem.hpp"

namespace inspector::trace {

class Order {
public:
    explicit Order(const Dispatch& dispatch) : dispatch_{dispatch} {}

    // A fence, a subgroup barrier, an atomic on `object`, or the last arrival at a barrier().
    void note(Time time, uint64_t object = 0);
    void note_end(uint32_t group);

    // Whether a barrier() has come since, for the group of that record.
    bool has_met_since(Time time) { return groups_[dispatch_.group_at(time)].met > time; }

    // Unless `is_thorough`, news that travels by way of a third workgroup is missed.
    Lack lack_between(Time earlier, Time later, bool is_thorough);

    // It has had too much to look through, and now takes everything to be in order.
    [[nodiscard]] bool has_given_up() const { return steps_left_ < 0; }

    struct Event {
        Time time = 0;
        uint64_t object = 0;
    };

private:
    using BySpace = std::array<Time, 3>;

    // Enough to settle the usual cases without a search.
    struct Invocation {
        BySpace released{};
        BySpace published{}; // What it had released by the latest barrier().
        Event subgroup_met;
        Event subgroup_left;
    };

    struct Group {
        Time met = 0;
        BySpace ordered{};
        std::vector<Invocation> invocations;
        std::vector<Event> events;
    };

    Invocation& invocation_at(Time time);
    bool is_plainly_ordered(Time earlier, Time later, Space space);
    Lack search(Time earlier, Time later, Space space, std::span<const Event> some,
                std::span<const Event> others);

    const Dispatch& dispatch_;
    ForEachGroup<Group> groups_;
    std::vector<Event> all_events_;
    int64_t steps_left_ = 200'000'000;
};

} // namespace inspector::trace
