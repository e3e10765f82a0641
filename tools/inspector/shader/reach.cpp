#include "tools/inspector/shader/reach.hpp"

namespace inspector::shader {
namespace {

class Evaluation {
public:
    Evaluation(const Formulas& formulas, const Launch& launch)
        : formulas_{formulas}, launch_{launch}, plain_(formulas.terms.size()),
          guarded_(formulas.terms.size()) {
        // The sizes are constants, but the built-ins that need them may come first.
        evaluate(plain_, false);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            group_size_.at(axis) = plain_[formulas.group_size.at(axis)];
        }
        evaluate(plain_, false);
        evaluate(guarded_, true);
    }

    // For a condition. A guard must not be judged by a value that it has itself cut short.
    [[nodiscard]] Interval plain(Formula formula) const { return plain_[formula]; }

    // For an index: over the invocations that pass the shader's guards.
    [[nodiscard]] Interval guarded(Formula formula) const { return guarded_[formula]; }

private:
    void evaluate(std::vector<Interval>& values, bool heeds_guards) {
        for (Formula formula = 1; formula < values.size(); ++formula) {
            values[formula] = value_of(formulas_.terms[formula], values);
            if (heeds_guards) {
                cut_short(formula, values[formula]);
            }
        }
    }

    [[nodiscard]] Interval built_in(uint32_t which, std::size_t axis) const {
        const auto below = [](Interval count) {
            return Interval{0, std::max<int64_t>(count.most - 1, 0), count.is_firm};
        };
        if (axis >= 3) {
            return {};
        }
        const Interval size = group_size_.at(axis);
        const Interval group =
            apply(SpvOpIAdd, launch_.first_group.at(axis), below(launch_.groups.at(axis)));
        switch (which) {
        case SpvBuiltInVertexIndex:
            return launch_.vertices;
        case SpvBuiltInInstanceIndex:
            return launch_.instances;
        case SpvBuiltInNumWorkgroups:
            return launch_.groups.at(axis);
        case SpvBuiltInWorkgroupId:
            return group;
        case SpvBuiltInLocalInvocationId:
            return below(size);
        case SpvBuiltInGlobalInvocationId:
            return apply(SpvOpIAdd, apply(SpvOpIMul, group, size), below(size));
        case SpvBuiltInLocalInvocationIndex:
            return below(invocations());
        default:
            return {};
        }
    }

    [[nodiscard]] Interval invocations() const {
        return apply(SpvOpIMul, apply(SpvOpIMul, group_size_[0], group_size_[1]), group_size_[2]);
    }

    [[nodiscard]] Interval word(const Resource& resource, Interval offset) const {
        if (!offset.is_single() || offset.least < 0 || resource.is_written || resource.escapes) {
            return {};
        }
        const auto found = launch_.word_at(resource, static_cast<uint64_t>(offset.least));
        return found ? between(static_cast<int32_t>(*found), static_cast<int32_t>(*found))
                     : Interval{};
    }

    [[nodiscard]] Interval value_of(const Term& term, const std::vector<Interval>& values) const {
        const auto index = static_cast<std::size_t>(term.number);
        if (term.kind == Term::built_in) {
            return built_in(term.a, index);
        }
        const Interval a = values[term.a];
        const Interval b = values[term.b];
        const bool is_firm = a.is_firm && b.is_firm;
        switch (term.kind) {
        case Term::constant:
            return {term.number, term.number, true, true};
        case Term::word:
            return word(formulas_.resources.at(index), a);
        case Term::bytes: {
            const auto size = static_cast<int64_t>(launch_.size_of(formulas_.resources.at(index)));
            return between(size, size);
        }
        case Term::operation:
            return apply(static_cast<SpvOp>(term.number), a, b);
        case Term::smaller:
            return {std::min(a.least, b.least), std::min(a.most, b.most), is_firm};
        case Term::larger:
            return {std::max(a.least, b.least), std::max(a.most, b.most), is_firm};
        case Term::either:
            return {std::min(a.least, b.least), std::max(a.most, b.most), is_firm};
        case Term::if_reached:
            return plain_[index].most != 0 ? a : b;
        case Term::rising:
            return {a.least, boundless};
        case Term::falling:
            return {std::min<int64_t>(a.least, 0), a.most, a.is_firm};
        default:
            return {};
        }
    }

    // A comparison is taken for a guard if it ends a rising loop, or if it turns away only spare
    // invocations of the last workgroup, by a count that comes from outside the shader.
    void cut_short(Formula formula, Interval& value) const {
        const Term& term = formulas_.terms[formula];
        std::optional<int64_t> end;
        const auto [first, last] = formulas_.bounds.equal_range(formula);
        for (auto next = first; next != last; ++next) {
            const Interval bound =
                next->second < formula ? guarded_[next->second] : plain_[next->second];
            const bool trims = bound.is_single() && !bound.is_literal &&
                               value.most - bound.most < invocations().most;
            if (bound.is_firm && bound.most > value.least && (term.kind == Term::rising || trims)) {
                end = std::max(end.value_or(bound.most), bound.most);
            }
        }
        if (end) {
            value.most = std::min(value.most, *end - 1);
            value.is_firm |= term.kind == Term::rising && guarded_[term.a].is_firm;
        }
    }

    const Formulas& formulas_;
    const Launch& launch_;
    std::array<Interval, 3> group_size_;
    std::vector<Interval> plain_;
    std::vector<Interval> guarded_;
};

} // namespace

std::vector<Touch> reach_of(const Formulas& formulas, const Launch& launch) {
    std::vector<Touch> touches;
    if (std::ranges::count(launch.groups, 0, &Interval::most) > 0) {
        return touches;
    }
    const Evaluation values{formulas, launch};
    for (const Site& site : formulas.sites) {
        const Interval offset = values.guarded(site.offset);
        if (values.plain(site.is_reached).most != 0 && offset.most >= 0) {
            touches.push_back({&site,
                               values.guarded(site.element),
                               {static_cast<uint64_t>(std::max<int64_t>(offset.least, 0)),
                                static_cast<uint64_t>(offset.most) + site.size},
                               offset.is_firm});
        }
    }
    return touches;
}

} // namespace inspector::shader
