#include "tools/inspector/trace/traffic.hpp"

#include <algorithm>

namespace inspector::trace {
namespace {

constexpr uint32_t lanes = 32;
constexpr uint32_t banks = 32;
constexpr uint32_t line_size = 128;

using Units = std::vector<uint64_t>; // Lines of a buffer, or words of shared memory.

// Uniform blocks have a cache of their own, and a load that nothing uses is compiled away.
std::vector<Time> accesses_by_invocation(const Dispatch& dispatch) {
    std::vector<Time> times;
    for (Time time = 1; time <= dispatch.records.size(); ++time) {
        const Site& site = dispatch.site_at(time);
        if (site.kind == Site::access && dispatch.at(time).fault() == 0 &&
            dispatch.variable_at(time).space != Space::uniform &&
            (site.size == 0 || !site.parts.empty())) {
            times.push_back(time);
        }
    }
    std::ranges::stable_sort(times, {}, [&](Time time) { return dispatch.at(time).invocation; });
    return times;
}

// Calls `visit` for each run of accesses that have one key.
template <typename Key, typename Visit>
void for_each_run(std::span<const Time> times, Key key, Visit visit) {
    while (!times.empty()) {
        const auto end =
            std::ranges::find_if(times, [&](Time t) { return key(t) != key(times[0]); });
        visit(std::span{times.begin(), end});
        times = {end, times.end()};
    }
}

class Counter {
public:
    explicit Counter(const Dispatch& dispatch)
        : dispatch_{dispatch}, touched_(dispatch.plan.sites.size()) {}

    Traffic run() {
        traffic_.accesses = accesses_by_invocation(dispatch_);
        for_each_run(
            traffic_.accesses, [&](Time time) { return dispatch_.group_at(time); },
            [&](std::span<const Time> group) { count_group(group); });
        return std::move(traffic_);
    }

private:
    void count_group(std::span<const Time> group) {
        Tally of_the_group{};
        const auto invocation = [&](Time time) { return dispatch_.at(time).invocation; };
        for_each_run(group, invocation, [&](std::span<const Time> own) {
            Tally tally{};
            for (const Time time : own) {
                const std::size_t first =
                    dispatch_.variable_at(time).space == Space::shared ? 2 : 0;
                tally[first] += dispatch_.site_at(time).reads ? 1U : 0U;
                tally[first + 1] += dispatch_.site_at(time).writes ? 1U : 0U;
            }
            for (std::size_t kind = 0; kind < tally.size(); ++kind) {
                traffic_.total[kind] += tally[kind];
                traffic_.most_in_an_invocation[kind] =
                    std::max(traffic_.most_in_an_invocation[kind], tally[kind]);
                of_the_group[kind] += tally[kind];
                traffic_.most_in_a_group[kind] =
                    std::max(traffic_.most_in_a_group[kind], of_the_group[kind]);
            }
        });
        for_each_run(
            group, [&](Time time) { return dispatch_.local_at(time) / lanes; },
            [&](std::span<const Time> row) { count_row(row); });
    }

    // Each lane's first use of an instruction goes with the others' first, and so on.
    void count_row(std::span<const Time> row) {
        const auto invocation = [&](Time time) { return dispatch_.at(time).invocation; };
        std::vector<std::size_t> most_uses(touched_.size());
        for_each_run(row, invocation, [&](std::span<const Time> own) {
            std::vector<std::size_t> uses(touched_.size());
            for (const Time time : own) {
                const uint32_t site = dispatch_.at(time).site();
                most_uses[site] = std::max(most_uses[site], uses[site] + 1);
                touched_[site].resize(std::max(touched_[site].size(), most_uses[site]));
                add_units(time, touched_[site][uses[site]++]);
            }
        });
        for (std::size_t site = 0; site < touched_.size(); ++site) {
            for (Units& units : std::span{touched_[site]}.first(most_uses[site])) {
                count_use(dispatch_.plan.sites[site], units);
                units.clear();
            }
        }
    }

    void add_units(Time time, Units& units) const {
        const Record& record = dispatch_.at(time);
        const Variable& variable = dispatch_.variable_at(time);
        const View* const view = dispatch_.view_at(time);
        const uint64_t unit = variable.space == Space::shared ? 4 : line_size;
        const uint64_t scale = view != nullptr ? view->texel_size : 1;
        const uint64_t start = variable.base + record.offset * scale;
        const uint64_t end = start + std::max<uint64_t>(dispatch_.site_at(time).size, scale);
        for (uint64_t number = start / unit; number * unit < end; ++number) {
            units.push_back(uint64_t{record.element} << 40 | number);
        }
    }

    void count_use(const Site& site, Units& units) {
        std::ranges::sort(units);
        units.erase(std::ranges::unique(units).begin(), units.end());
        if (dispatch_.plan.variables[site.variable].space != Space::shared) {
            traffic_.transactions += units.size();
            return;
        }
        std::array<uint64_t, banks> queues{};
        for (const uint64_t word : units) {
            ++queues[word % banks];
        }
        traffic_.bank_conflicts += std::ranges::max(queues) - (units.size() + banks - 1) / banks;
    }

    const Dispatch& dispatch_;
    std::vector<std::vector<Units>> touched_; // By site, and then by use.
    Traffic traffic_;
};

} // namespace

Traffic traffic_of(const Dispatch& dispatch) {
    return Counter{dispatch}.run();
}

} // namespace inspector::trace
