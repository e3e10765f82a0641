// One dispatch that has run: its records, and what was bound.
#pragma once

#include "tools/inspector/rewrite/plan.hpp"
#include "tools/inspector/rewrite/record.hpp"
#include "tools/inspector/trace/freshness.hpp"

#include <map>
#include <unordered_map>

namespace inspector::trace {

// A record's number, from 1. Records are in an order that agrees with every barrier.
using Time = uint32_t;

// What a descriptor or a pointer points at.
struct View {
    Freshness* memory = nullptr; // It also tells one allocation from another.
    Range range;
    uint32_t texel_size = 1;
    uint32_t width = 0; // These two are 0 unless it is of an image.
    uint32_t height = 0;
    std::string name; // Of the buffer, if it is reached through a pointer.
};

struct Dispatch {
    const Plan& plan;
    std::string command;                         // Such as "vkCmdDispatch 1 of submission 1".
    std::vector<std::map<uint32_t, View>> views; // By variable, and then by element.
    std::array<uint32_t, 3> first_group{};
    uint32_t groups_x = 1;
    uint32_t groups_y = 1;
    std::span<const Record> records;
    uint32_t group_size = plan.invocations_in_a_group();

    [[nodiscard]] const Record& at(Time time) const { return records[time - 1]; }
    [[nodiscard]] const Site& site_at(Time time) const { return plan.sites[at(time).site()]; }
    [[nodiscard]] const Variable& variable_at(Time time) const {
        return plan.variables[site_at(time).variable];
    }
    [[nodiscard]] uint32_t group_at(Time time) const { return at(time).invocation / group_size; }
    [[nodiscard]] uint32_t local_at(Time time) const { return at(time).invocation % group_size; }

    // Null for shared memory, and for a descriptor that is not followed or was never written.
    [[nodiscard]] const View* view_at(Time time) const {
        const auto& elements = views[site_at(time).variable];
        const auto found = elements.find(at(time).element);
        return found != elements.end() ? &found->second : nullptr;
    }
};

// A value for each workgroup. Records come in long runs of one group.
template <typename State>
class ForEachGroup {
public:
    State& operator[](uint32_t group) {
        if (latest_ == nullptr || group != latest_group_) {
            latest_ = &states_[latest_group_ = group];
        }
        return *latest_;
    }

    void erase(uint32_t group) {
        states_.erase(group);
        latest_ = nullptr;
    }

private:
    std::unordered_map<uint32_t, State> states_;
    State* latest_ = nullptr;
    uint32_t latest_group_ = 0;
};

} // namespace inspector::trace
