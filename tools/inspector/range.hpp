// Runs of bytes, and a value for each run.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace inspector {

struct Range {
    uint64_t begin = 0;
    uint64_t end = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the 0 that the compiler compares with.
    auto operator<=>(const Range&) const = default;

    [[nodiscard]] bool empty() const { return end <= begin; }
    [[nodiscard]] uint64_t size() const { return empty() ? 0 : end - begin; }
    [[nodiscard]] bool overlaps(Range other) const { return !within(other).empty(); }
    [[nodiscard]] bool holds(Range other) const { return begin <= other.begin && other.end <= end; }

    [[nodiscard]] Range within(Range other) const {
        return {std::max(begin, other.begin), std::min(end, other.end)};
    }

    // The least range that holds both.
    [[nodiscard]] Range joined(Range other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {std::min(begin, other.begin), std::max(end, other.end)};
    }

    // Cut off at this range's end, which also gives VK_WHOLE_SIZE its meaning.
    [[nodiscard]] Range part(uint64_t offset, uint64_t length) const {
        const uint64_t first = begin + std::min(offset, size());
        return {first, first + std::min(length, begin + size() - first)};
    }
};

template <typename Value>
class RangeMap {
public:
    struct Entry {
        Range range;
        Value value;
    };

    // Calls `visit(range, value)` for each stored run in `range`, cut to fit it.
    template <typename Visit>
    void for_each(Range range, Visit visit) {
        if (range.empty()) {
            return;
        }
        cut_at(range.begin);
        cut_at(range.end);
        for (auto at = runs_.lower_bound(range.begin); at != runs_.end() && at->first < range.end;
             ++at) {
            visit(at->second.range, at->second.value);
        }
    }

    // Stores a default value wherever `range` has none.
    void fill(Range range) {
        uint64_t reached = range.begin;
        const auto fill_up_to = [&](uint64_t end) {
            if (reached < end) {
                runs_[reached] = {{reached, end}, {}};
            }
        };
        for_each(range, [&](Range run, const Value&) {
            fill_up_to(run.begin);
            reached = run.end;
        });
        fill_up_to(range.end);
    }

    void assign(Range range, Value value) {
        if (!range.empty()) {
            erase(range);
            runs_[range.begin] = {range, std::move(value)};
        }
    }

    void erase(Range range) {
        if (!range.empty()) {
            cut_at(range.begin);
            cut_at(range.end);
            runs_.erase(runs_.lower_bound(range.begin), runs_.lower_bound(range.end));
        }
    }

    template <typename Predicate>
    void erase_if(Predicate is_done) {
        std::erase_if(runs_, [&](const auto& run) { return is_done(run.second.value); });
    }

    [[nodiscard]] bool empty() const { return runs_.empty(); }

    [[nodiscard]] bool has_any(Range range) const {
        const auto after = runs_.lower_bound(range.end);
        return after != runs_.begin() && std::prev(after)->second.range.overlaps(range);
    }

private:
    void cut_at(uint64_t place) {
        const auto after = runs_.lower_bound(place);
        if (after != runs_.begin() && std::prev(after)->second.range.end > place) {
            Entry& run = std::prev(after)->second;
            runs_[place] = {{place, run.range.end}, run.value};
            run.range.end = place;
        }
    }

    std::map<uint64_t, Entry> runs_; // By first byte.
};

} // namespace inspector
