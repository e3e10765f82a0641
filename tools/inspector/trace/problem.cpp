// One pass over a dispatch's records, in the order of time.

#include "tools/inspector/trace/problem.hpp"

#include "tools/inspector/report.hpp"
#include "tools/inspector/trace/cells.hpp"
#include "tools/inspector/trace/meetings.hpp"
#include "tools/inspector/trace/order.hpp"

#include <bit>
#include <set>

namespace inspector::trace {
namespace {

// Where one access lands.
struct Target {
    Cells* cells = nullptr; // Null if nothing in the dispatch writes there.
    Freshness* memory = nullptr;
    uint64_t start = 0; // Of the variable.
    uint64_t offset = 0;
    std::span<const Part> parts;

    // From the start of the variable.
    [[nodiscard]] Range bytes_of(const Part& part) const {
        return {offset + part.offset, offset + part.offset + part.size};
    }
};

class Finder {
public:
    explicit Finder(const Dispatch& dispatch)
        : dispatch_{dispatch}, plan_{dispatch.plan}, meetings_{dispatch}, order_{dispatch} {
        uint32_t granule = plan_.granule;
        for (std::size_t i = 0; i < plan_.variables.size(); ++i) {
            for (const auto& [element, view] : dispatch.views[i]) {
                if (plan_.variables[i].space == Space::image) {
                    granule = std::min(granule, 1U << std::countr_zero(view.texel_size));
                }
                if (plan_.variables[i].is_written) {
                    written_[view.memory] = written_[view.memory].joined(view.range);
                }
            }
        }
        granule_bits_ = std::countr_zero(granule);
    }

    std::vector<Problem> run() {
        for (Time time = 1; time <= dispatch_.records.size(); ++time) {
            step(time);
        }
        if (order_.has_given_up()) {
            report_not_checked("A shader orders its accesses through so many atomics and memory "
                               "barriers that the search for races was cut short.");
        }
        std::vector<Problem> found = without_consequences();
        if (!out_of_step_.empty() &&
            std::ranges::count(found, Problem::divergence, &Problem::kind) == 0) {
            report_not_checked(
                "The driver let some invocations past a barrier() too soon, so its results may be "
                "wrong, and races were not looked for after that. Lavapipe 22.3 does so after a "
                "memory barrier in a loop that some leave before others.");
        }
        return found;
    }

private:
    void step(Time time) {
        const Site& site = dispatch_.site_at(time);
        if (dispatch_.at(time).fault() != 0) {
            if (!plan_.robustness.of_texels_in(dispatch_.variable_at(time))) {
                add({Problem::bad_index, time});
            }
        } else if (site.kind == Site::access || site.kind == Site::atomic_done) {
            touch(time, site);
        } else if (site.kind == Site::barrier || site.kind >= Site::returns) {
            meet(time, site);
        } else {
            order_.note(time);
        }
    }

    void meet(Time time, const Site& site) {
        const Meetings::Outcome outcome = meetings_.note(time);
        if (outcome.barrier != 0) {
            add({Problem::divergence, outcome.elsewhere, outcome.barrier});
        }
        if (outcome.is_everyone && site.kind == Site::barrier) {
            order_.note(time);
        } else if (outcome.is_everyone) {
            order_.note_end(dispatch_.group_at(time));
            shared_.erase(dispatch_.group_at(time));
        }
    }

    Target target_of(Time time, const Site& site) {
        const Variable& variable = plan_.variables[site.variable];
        const Record& record = dispatch_.at(time);
        if (variable.space == Space::shared) {
            return {&shared_[dispatch_.group_at(time)], nullptr, variable.base, record.offset,
                    site.parts};
        }
        const View* const view = dispatch_.view_at(time);
        Target target{.offset = record.offset, .parts = site.parts};
        if (variable.space == Space::image) {
            texel_ = {0, view != nullptr ? view->texel_size : 4, Need::copied};
            target = {.offset = uint64_t{record.offset} * texel_.size, .parts = {&texel_, 1}};
        }
        if (view == nullptr) {
            const bool is_an_image = variable.space == Space::image && !variable.is_texel_buffer;
            target.cells =
                is_an_image ? &images_[{variable.set, variable.binding, record.element}] : nullptr;
            return target;
        }
        const Part last = target.parts.empty() ? Part{} : target.parts.back();
        if (target.bytes_of(last).end > view->range.size()) {
            if (!plan_.robustness.of_buffers) {
                add({Problem::past_the_range, time, 0, target.bytes_of(last)});
            }
            return {};
        }
        const auto written = written_.find(view->memory);
        if (written != written_.end() && written->second.overlaps(view->range)) {
            target.cells = &buffers_[view->memory];
        }
        target.memory = view->memory;
        target.start = view->range.begin;
        return target;
    }

    void touch(Time time, const Site& site) {
        const Target target = target_of(time, site);
        if (site.kind == Site::access) {
            if (site.reads) {
                find_unwritten(time, site, target);
            }
            find_races(time, site, target);
        }
        if (site.is_atomic && target.cells != nullptr && plan_.has_flags &&
            (site.writes || site.kind == Site::atomic_done)) {
            // A cell's address names it, except that a later group may get a shared one's.
            const uint64_t group = dispatch_.group_at(time);
            const bool is_shared = plan_.variables[site.variable].space == Space::shared;
            const Cell& cell = (*target.cells)[(target.start + target.offset) >> granule_bits_];
            order_.note(time, is_shared ? ~(group << 24 | (target.start + target.offset))
                                        : reinterpret_cast<uintptr_t>(&cell));
        }
    }

    void find_unwritten(Time time, const Site& site, const Target& target) {
        const Variable& variable = plan_.variables[site.variable];
        const bool is_shared =
            variable.space == Space::shared && !variable.starts_written && target.cells != nullptr;
        if (!is_shared && target.memory == nullptr) {
            return;
        }
        Range unwritten;
        bool is_all = true;
        bool is_computed_with = false;
        for (const Part& part : target.parts) {
            const uint64_t step = std::min<uint64_t>(part.size, 1U << granule_bits_);
            for (uint64_t at = 0; at < part.size; at += step) {
                const uint64_t offset = target.offset + part.offset + at;
                const uint64_t address = target.start + offset;
                const Cell* cell = is_shared ? &(*target.cells)[address >> granule_bits_] : nullptr;
                const bool is_fresh = is_shared ? cell->write == 0 && cell->atomics[0] == 0
                                                : target.memory->is_fresh(address / 4);
                is_all &= is_fresh;
                is_computed_with |= is_fresh && part.need == Need::computed;
                unwritten = is_fresh ? unwritten.joined({offset, offset + step}) : unwritten;
            }
        }
        if (is_computed_with || (is_all && !unwritten.empty())) {
            add({Problem::unwritten, time, 0, unwritten});
        }
    }

    void find_races(Time time, const Site& site, const Target& target) {
        bool is_found = false;
        Time cleared = 0; // The numbers of a vector mostly have one history.
        if (target.cells == nullptr) {
            return;
        }
        for (const Part& part : target.parts) {
            const Range bytes = target.bytes_of(part);
            if (site.writes && target.memory != nullptr) {
                target.memory->write({target.start + bytes.begin, target.start + bytes.end});
            }
            for (uint64_t at = bytes.begin; at < bytes.end; at += 1U << granule_bits_) {
                Cell& cell = (*target.cells)[(target.start + at) >> granule_bits_];
                for (const Time earlier :
                     {cell.write, cell.atomics[0], cell.atomics[1], cell.reads[0], cell.reads[1]}) {
                    if (earlier != 0 && earlier != cleared && !is_found &&
                        conflict(earlier, time, site)) {
                        is_found = races(earlier, time, bytes);
                        cleared = earlier;
                    }
                }
                if (site.writes && !site.is_atomic) {
                    cell = {time};
                } else if (site.resets) {
                    cell.write = time;
                } else {
                    remember(site.writes ? cell.atomics : cell.reads, time);
                }
            }
        }
    }

    [[nodiscard]] bool conflict(Time earlier, Time later, const Site& second) const {
        const Site& first = dispatch_.site_at(earlier);
        if ((!first.writes && !second.writes) ||
            dispatch_.at(earlier).invocation == dispatch_.at(later).invocation) {
            return false;
        }
        const bool is_one_group = dispatch_.group_at(earlier) == dispatch_.group_at(later);
        return !first.is_atomic || !second.is_atomic ||
               (!is_one_group && std::min(first.order.reach, second.order.reach) < Reach::device) ||
               (first.resets && second.accumulates) || (first.accumulates && second.resets);
    }

    bool races(Time earlier, Time later, Range bytes) {
        Problem race{Problem::race, later, earlier, bytes};
        race.lack = order_.lack_between(earlier, later, !problems_.contains(key_of(race)));
        if (race.lack != Lack::nothing) {
            add(race);
        }
        return race.lack != Lack::nothing;
    }

    void remember(Witnesses& witnesses, Time time) {
        const auto distance = [&](Time other) -> uint32_t {
            if (other == 0 || dispatch_.group_at(other) != dispatch_.group_at(time)) {
                return other == 0 ? 0 : UINT32_MAX;
            }
            const auto [near, far] =
                std::minmax(dispatch_.at(other).invocation, dispatch_.at(time).invocation);
            return near == far                                     ? 0
                   : plan_.has_ends && order_.has_met_since(other) ? 1
                                                                   : 1 + far - near;
        };
        witnesses = {time, witnesses[distance(witnesses[0]) > distance(witnesses[1]) ? 0 : 1]};
    }

    using Key = std::tuple<Problem::Kind, uint32_t, uint32_t>;

    [[nodiscard]] Key key_of(const Problem& problem) const {
        const uint32_t site = dispatch_.at(problem.time).site();
        const uint32_t other = problem.earlier != 0 ? dispatch_.at(problem.earlier).site() : site;
        return {problem.kind, std::min(site, other), std::max(site, other)};
    }

    // The example is the one with the lowest invocations, however the driver's threads ran.
    void add(const Problem& problem) {
        // Whatever an invocation finds beyond a barrier that did not hold it only follows from that.
        if (problem.kind >= Problem::race && plan_.has_ends &&
            (out_of_step_.contains(dispatch_.group_at(problem.time)) ||
             meetings_.is_ahead(problem.time))) {
            out_of_step_.insert(dispatch_.group_at(problem.time));
            return;
        }
        const auto rank = [&](const Problem& each) {
            const uint32_t own = dispatch_.at(each.time).invocation;
            const uint32_t other = each.earlier != 0 ? dispatch_.at(each.earlier).invocation : own;
            return std::pair{std::max(own, other), std::min(own, other)};
        };
        const auto [known, is_new] = problems_.try_emplace(key_of(problem), problem);
        const uint64_t count = known->second.count + (is_new ? 0 : 1);
        if (rank(problem) < rank(known->second)) {
            known->second = problem;
        }
        known->second.count = count;
    }

    // A read that loses a race finds nothing written.
    [[nodiscard]] std::vector<Problem> without_consequences() const {
        std::vector<Problem> kept;
        std::set<uint32_t> racing;
        for (const auto& [key, problem] : problems_) {
            const auto [kind, site, other] = key;
            if (kind == Problem::race) {
                racing.insert({site, other});
            }
            if (kind != Problem::unwritten || !racing.contains(site)) {
                kept.push_back(problem);
            }
        }
        return kept;
    }

    const Dispatch& dispatch_;
    const Plan& plan_;
    Meetings meetings_;
    Order order_;
    int granule_bits_ = 2;
    std::map<const Freshness*, Range> written_;
    std::map<const Freshness*, Cells> buffers_;
    std::map<std::array<uint32_t, 3>, Cells> images_;
    ForEachGroup<Cells> shared_;
    Part texel_;
    std::set<uint32_t> out_of_step_; // Workgroups.
    std::map<Key, Problem> problems_;
};

} // namespace

bool is_sound(const Dispatch& dispatch) {
    const auto& sites = dispatch.plan.sites;
    return dispatch.groups_x != 0 && dispatch.groups_y != 0 &&
           std::ranges::all_of(dispatch.records, [&](const Record& record) {
               return record.site() < sites.size() &&
                      record.fault() <= sites[record.site()].arrays.size();
           });
}

std::vector<Problem> find_problems(const Dispatch& dispatch) {
    return Finder{dispatch}.run();
}

} // namespace inspector::trace
