#include "tools/inspector/trace/counts.hpp"

#include "tools/inspector/trace/words.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace inspector::trace {
namespace {

using Json = nlohmann::json;

constexpr uint32_t lanes = 32;
constexpr uint32_t banks = 32;
constexpr uint32_t line_size = 128;
constexpr std::size_t most_listed = 4096;

constexpr std::array kinds{"global_reads", "global_writes", "shared_reads", "shared_writes"};
using Tally = std::array<uint64_t, kinds.size()>;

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
    explicit Counter(const Dispatch& dispatch) : dispatch_{dispatch} {}

    Json run() {
        const std::vector<Time> times = accesses_by_invocation(dispatch_);
        for_each_run(
            times, [&](Time time) { return dispatch_.group_at(time); },
            [&](std::span<const Time> group) { count_group(group); });
        Json counts{{"command", dispatch_.command},
                    {"group_size", dispatch_.group_size},
                    {"groups", uint64_t{dispatch_.groups_x} * dispatch_.groups_y},
                    {"transactions", transactions_},
                    {"bank_conflicts", conflicts_}};
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            counts[kinds[kind]] = {{"total", total_[kind]},
                                   {"most_in_a_group", most_in_a_group_[kind]},
                                   {"most_in_an_invocation", most_[kind]}};
        }
        for (const Time time :
             times.size() <= most_listed ? std::span{times} : std::span<const Time>{}) {
            counts["accesses"].push_back(describe(time));
        }
        return counts;
    }

private:
    [[nodiscard]] Json describe(Time time) const {
        const Variable& variable = dispatch_.variable_at(time);
        return {{"invocation", dispatch_.at(time).invocation},
                {"element", element_name(dispatch_, time)},
                {"binding", variable.space == Space::shared || variable.is_pointer
                                ? Json{}
                                : Json(variable.binding)},
                {"offset", dispatch_.at(time).offset},
                {"reads", dispatch_.site_at(time).reads},
                {"writes", dispatch_.site_at(time).writes}};
    }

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
            for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
                total_[kind] += tally[kind];
                most_[kind] = std::max(most_[kind], tally[kind]);
                of_the_group[kind] += tally[kind];
                most_in_a_group_[kind] = std::max(most_in_a_group_[kind], of_the_group[kind]);
            }
        });
        for_each_run(
            group, [&](Time time) { return dispatch_.local_at(time) / lanes; },
            [&](std::span<const Time> row) { count_row(row); });
    }

    // Each lane's first use of an instruction goes with the others' first, and so on.
    void count_row(std::span<const Time> row) {
        std::map<std::pair<uint32_t, uint32_t>, uint32_t> uses; // By invocation and site.
        std::map<std::pair<uint32_t, uint32_t>, std::set<uint64_t>> touched; // By site and use.
        for (const Time time : row) {
            const Record& record = dispatch_.at(time);
            const Variable& variable = dispatch_.variable_at(time);
            const View* const view = dispatch_.view_at(time);
            const uint64_t unit = variable.space == Space::shared ? 4 : line_size;
            const uint64_t scale = view != nullptr ? view->texel_size : 1;
            const uint64_t start = variable.base + record.offset * scale;
            const uint64_t end = start + std::max<uint64_t>(dispatch_.site_at(time).size, scale);
            auto& units = touched[{record.site(), uses[{record.invocation, record.site()}]++}];
            for (uint64_t number = start / unit; number * unit < end; ++number) {
                units.insert(uint64_t{record.element} << 40 | number);
            }
        }
        for (const auto& [use, units] : touched) {
            const Site& site = dispatch_.plan.sites[use.first];
            if (dispatch_.plan.variables[site.variable].space != Space::shared) {
                transactions_ += units.size();
                continue;
            }
            std::array<uint64_t, banks> queues{};
            for (const uint64_t word : units) {
                ++queues[word % banks];
            }
            conflicts_ += std::ranges::max(queues) - (units.size() + banks - 1) / banks;
        }
    }

    const Dispatch& dispatch_;
    Tally total_{};
    Tally most_{};
    Tally most_in_a_group_{};
    uint64_t transactions_ = 0;
    uint64_t conflicts_ = 0;
};

} // namespace

std::string counts_of(const Dispatch& dispatch) {
    return Counter{dispatch}.run().dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace inspector::trace
