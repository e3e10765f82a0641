#include "tools/inspector/trace/order.hpp"

namespace inspector::trace {
namespace {

constexpr std::array fenced_spaces{Space::shared, Space::buffer, Space::image};

// What an invocation, a workgroup or an object knows of the earlier access.
struct News {
    bool is_heard = false;
    bool is_visible = false;
    Reach released = Reach::invocation;

    void add(const News& other) {
        is_heard |= other.is_heard;
        is_visible |= other.is_visible;
        released = std::max(released, other.released);
    }

    // What is left of it after a journey of this length.
    [[nodiscard]] News carried(Reach distance) const {
        return released >= distance ? *this : News{is_heard};
    }
};

class Spread {
public:
    Spread(const Dispatch& dispatch, Time origin, Space space)
        : dispatch_{dispatch}, origin_{origin}, space_{space} {
        learn(origin, {true, true});
    }

    [[nodiscard]] News known_at(Time time) const {
        News news = look_up(by_invocation_, dispatch_.at(time).invocation);
        news.add(look_up(by_all_of_, dispatch_.group_at(time)));
        return news;
    }

    void follow(const Order::Event& event) {
        const Site& site = dispatch_.site_at(event.time);
        const uint32_t group = dispatch_.group_at(event.time);
        const Reach distance =
            group == dispatch_.group_at(origin_) ? Reach::workgroup : Reach::device;
        if (site.kind == Site::barrier) {
            const News offered = released(look_up(by_some_of_, group), site.order);
            if (offered.is_heard) {
                by_all_of_[group].add(
                    acquired(offered.carried(Reach::workgroup), site.order, distance));
            }
            return;
        }
        News news = known_at(event.time);
        if (site.kind == Site::fence) {
            learn(event.time, released(acquired(news, site.order, distance), site.order));
        } else if (site.kind == Site::subgroup_done) {
            learn(event.time, look_up(by_object_, event.object).carried(Reach::subgroup));
        } else if (site.kind == Site::atomic_done) {
            news.add(look_up(by_object_, event.object).carried(distance));
            learn(event.time, acquired(news, site.order, distance));
        } else if (news.is_heard) {
            news = released(news, site.order);
            // An atomic passes on only a promise of other writes, but is itself seen at once.
            news.is_visible &= site.kind == Site::subgroup_barrier;
            by_object_[event.object].add(event.time == origin_ ? News{true, true, Reach::device}
                                                               : news);
        }
    }

private:
    using Map = std::unordered_map<uint64_t, News>;

    static News look_up(const Map& map, uint64_t key) {
        const auto found = map.find(key);
        return found != map.end() ? found->second : News{};
    }

    [[nodiscard]] News released(News news, const Fence& fence) const {
        if (news.is_visible && fence.releases && fence.covers(space_)) {
            news.released = std::max(news.released, fence.reach);
        }
        return news;
    }

    [[nodiscard]] News acquired(News news, const Fence& fence, Reach distance) const {
        news.is_visible |= fence.acquires && fence.covers(space_) &&
                           std::min(fence.reach, news.released) >= distance;
        return news;
    }

    void learn(Time time, const News& news) {
        if (news.is_heard) {
            by_invocation_[dispatch_.at(time).invocation].add(news);
            by_some_of_[dispatch_.group_at(time)].add(news);
        }
    }

    const Dispatch& dispatch_;
    Time origin_;
    Space space_;
    Map by_invocation_;
    Map by_some_of_;
    Map by_all_of_;
    Map by_object_;
};

std::span<const Order::Event> from(Time time, std::span<const Order::Event> events) {
    return {std::ranges::lower_bound(events, time, {}, &Order::Event::time), events.end()};
}

// The value of a read is safe once its invocation has got past it. And two atomics need only an order.
bool needs_only_waiting(const Site& earlier, const Site& later) {
    return !earlier.writes || (earlier.is_atomic && later.is_atomic);
}

} // namespace

Order::Invocation& Order::invocation_at(Time time) {
    Group& group = groups_[dispatch_.group_at(time)];
    group.invocations.resize(dispatch_.group_size);
    return group.invocations[dispatch_.local_at(time)];
}

void Order::note(Time time, uint64_t object) {
    const Site& site = dispatch_.site_at(time);
    const Record& record = dispatch_.at(time);
    Group& group = groups_[dispatch_.group_at(time)];
    if (site.kind == Site::subgroup_barrier || site.kind == Site::subgroup_done) {
        // A hash of which barrier it is. The record after one comes from the next site.
        for (const uint32_t part : {dispatch_.group_at(time), record.element, record.offset,
                                    record.site() - (site.kind == Site::subgroup_done ? 1 : 0)}) {
            object = (object + part + 1) * 0x9E37'79B9'7F4A'7C15;
        }
        Invocation& invocation = invocation_at(time);
        (site.kind == Site::subgroup_done ? invocation.subgroup_left
                                          : invocation.subgroup_met) = {time, object};
    }
    for (std::size_t space = 0; space < fenced_spaces.size(); ++space) {
        if (site.order.releases && site.order.covers(fenced_spaces[space]) &&
            site.order.reach >= Reach::workgroup) {
            (site.kind == Site::barrier ? group.ordered : invocation_at(time).released)[space] =
                time;
        }
    }
    if (site.kind == Site::barrier) {
        group.met = time;
        for (Invocation& each : group.invocations) {
            each.published = each.released;
        }
    }
    group.events.push_back({time, object});
    if (dispatch_.plan.has_flags) {
        all_events_.push_back({time, object});
    }
}

void Order::note_end(uint32_t group) {
    groups_[group].invocations = std::vector<Invocation>{};
    if (!dispatch_.plan.has_flags) {
        groups_.erase(group);
    }
}

bool Order::is_plainly_ordered(Time earlier, Time later, Space space) {
    const Group& group = groups_[dispatch_.group_at(later)];
    const auto index = static_cast<std::size_t>(space);
    const bool only_waits =
        needs_only_waiting(dispatch_.site_at(earlier), dispatch_.site_at(later));
    if ((only_waits ? group.met : group.ordered[index]) > earlier) {
        return true;
    }
    if (group.invocations.empty()) {
        return false;
    }
    const Invocation& first = invocation_at(earlier);
    const Event met = first.subgroup_met;
    return first.published[index] > earlier ||
           (met.time > earlier && met.object == invocation_at(later).subgroup_left.object &&
            dispatch_.site_at(met.time).order.covers(space));
}

// Follows two lists of events, each in the order of time, as one.
Lack Order::search(Time earlier, Time later, Space space, std::span<const Event> some,
                   std::span<const Event> others) {
    some = from(earlier, some);
    others = from(earlier, others);
    if (some.empty() && others.empty()) {
        return Lack::waiting;
    }
    const bool only_waits =
        needs_only_waiting(dispatch_.site_at(earlier), dispatch_.site_at(later));
    Spread spread{dispatch_, earlier, space};
    News news;
    while (!some.empty() || !others.empty()) {
        auto& next =
            others.empty() || (!some.empty() && some[0].time < others[0].time) ? some : others;
        spread.follow(next[0]);
        next = next.subspan(1);
        news = spread.known_at(later);
        if ((only_waits ? news.is_heard : news.is_visible) || --steps_left_ < 0) {
            return Lack::nothing;
        }
    }
    return !news.is_heard                       ? Lack::waiting
           : news.released == Reach::invocation ? Lack::release
                                                : Lack::acquire;
}

Lack Order::lack_between(Time earlier, Time later, bool is_thorough) {
    const Site& first = dispatch_.site_at(earlier);
    const Site& second = dispatch_.site_at(later);
    const Space written = dispatch_.variable_at(earlier).space;
    const Space space = written == Space::uniform ? Space::buffer : written;
    const bool is_one_group = dispatch_.group_at(earlier) == dispatch_.group_at(later);
    Lack lack = Lack::waiting;
    if (is_one_group && is_plainly_ordered(earlier, later, space)) {
        lack = Lack::nothing;
    } else if (is_one_group) {
        lack = search(earlier, later, space, groups_[dispatch_.group_at(later)].events, {});
    } else if (dispatch_.plan.has_flags) {
        lack = search(earlier, later, space, groups_[dispatch_.group_at(earlier)].events,
                      groups_[dispatch_.group_at(later)].events);
    }
    if (lack != Lack::nothing && dispatch_.plan.has_flags && is_thorough &&
        space != Space::shared) {
        lack = search(earlier, later, space, all_events_, {});
    }
    const Reach distance = !is_one_group                                      ? Reach::device
                           : groups_[dispatch_.group_at(later)].met > earlier ? Reach::workgroup
                                                                              : Reach::subgroup;
    const bool is_cached = first.writes && (first.coherence < distance ||
                                            (second.reads && second.coherence < distance));
    return lack == Lack::nothing && is_cached && !has_given_up() ? Lack::coherence : lack;
}

} // namespace inspector::trace
