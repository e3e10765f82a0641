#include "tools/inspector/trace/scene.hpp"

#include "tools/inspector/trace/words.hpp"

#include <set>

namespace inspector::trace {
namespace {

constexpr uint32_t most_invocations = 16;
constexpr std::size_t most_elements = 18;
constexpr std::size_t most_panels = 6;

// Without a problem, the two ends of the first workgroup, since borders are where mistakes are.
std::vector<uint32_t> choose_invocations(const Dispatch& dispatch, const Problem* problem) {
    std::array<uint32_t, 2> centres{0, dispatch.group_size - 1};
    if (problem != nullptr) {
        centres = {
            dispatch.at(problem->time).invocation,
            dispatch.at(problem->earlier != 0 ? problem->earlier : problem->time).invocation};
    }
    std::set<uint32_t> chosen;
    for (int64_t distance = 0; distance < most_invocations; ++distance) {
        for (const int64_t centre : centres) {
            for (const int64_t near : {centre - distance, centre + distance}) {
                if (chosen.size() < most_invocations && near >= 0 &&
                    near / dispatch.group_size == centre / dispatch.group_size) {
                    chosen.insert(static_cast<uint32_t>(near));
                }
            }
        }
    }
    return {chosen.begin(), chosen.end()};
}

// Keeps at most so many in a row, with this one as near to their middle as may be.
template <typename T>
std::size_t keep_around(std::vector<T>& all, std::size_t centre, std::size_t most) {
    const std::size_t spare = all.size() - std::min(all.size(), most);
    const auto first =
        static_cast<std::ptrdiff_t>(std::min(spare, centre - std::min(centre, most / 2)));
    all.erase(all.begin(), all.begin() + first);
    all.resize(std::min(all.size(), most));
    return spare;
}

class Composer {
public:
    Composer(const Dispatch& dispatch, const Problem* problem)
        : dispatch_{dispatch}, problem_{problem}, scene_{choose_invocations(dispatch, problem)} {}

    Scene run() {
        std::vector<Accesses> all = gather();
        const auto marked = std::ranges::find_if(all, [&](const Accesses& each) {
            return std::ranges::any_of(each.times, [&](Time time) { return is_marked(time); });
        });
        const auto centre =
            marked != all.end() ? static_cast<std::size_t>(marked - all.begin()) : 0;
        scene_.panels_left_out = keep_around(all, centre, most_panels);
        for (const Accesses& each : all) {
            scene_.panels.push_back(panel_of(each));
        }
        return std::move(scene_);
    }

private:
    struct Accesses {
        uint32_t barriers_passed = 0;
        std::vector<Time> times;
    };

    [[nodiscard]] bool is_marked(Time time) const {
        return problem_ != nullptr && (time == problem_->time || time == problem_->earlier);
    }

    [[nodiscard]] std::size_t column_of(Time time) const {
        return static_cast<std::size_t>(
            std::ranges::find(scene_.invocations, dispatch_.at(time).invocation) -
            scene_.invocations.begin());
    }

    // In the order of the barriers, and then of the shader's text.
    [[nodiscard]] std::vector<Accesses> gather() const {
        std::vector<uint32_t> passed(scene_.invocations.size());
        std::map<std::pair<uint32_t, uint32_t>, Accesses> by_variable;
        for (Time time = 1; time <= dispatch_.records.size(); ++time) {
            const uint32_t invocation = dispatch_.at(time).invocation;
            if (invocation < scene_.invocations.front() || invocation > scene_.invocations.back() ||
                column_of(time) == passed.size()) {
                continue;
            }
            const Site& site = dispatch_.site_at(time);
            const uint32_t so_far = passed[column_of(time)] += site.kind == Site::barrier ? 1 : 0;
            if (site.kind <= Site::index &&
                (is_marked(time) || dispatch_.variable_at(time).space < Space::uniform)) {
                Accesses& accesses = by_variable[{so_far, site.variable}];
                accesses.barriers_passed = so_far;
                accesses.times.push_back(time);
            }
        }
        std::vector<Accesses> all;
        all.reserve(by_variable.size());
        for (auto& [key, accesses] : by_variable) {
            all.push_back(std::move(accesses));
        }
        std::ranges::stable_sort(all, {}, [&](const Accesses& each) {
            return std::pair{each.barriers_passed, dispatch_.at(each.times[0]).site()};
        });
        return all;
    }

    // Elements that do not exist go at the end that they have overrun.
    [[nodiscard]] int64_t position_of(Time time) const {
        const Record& record = dispatch_.at(time);
        const int64_t index = static_cast<int32_t>(record.offset);
        return record.fault() == 0 ? int64_t{record.element} << 32 | record.offset
               : index < 0         ? index
                                   : (int64_t{1} << 62) + index;
    }

    [[nodiscard]] Panel panel_of(const Accesses& accesses) const {
        std::map<int64_t, Time> examples;
        for (const Time time : accesses.times) {
            Time& example = examples[position_of(time)];
            example = example == 0 || is_marked(time) ? time : example;
        }
        std::vector<std::pair<int64_t, Time>> shown{examples.begin(), examples.end()};
        const auto marked =
            std::ranges::find_if(shown, [&](auto each) { return is_marked(each.second); });
        const auto centre =
            marked != shown.end() ? static_cast<std::size_t>(marked - shown.begin()) : 0;
        const Time first = accesses.times[0];
        const std::string name = element_name(dispatch_, first);
        Panel panel{accesses.barriers_passed,
                    (dispatch_.variable_at(first).space == Space::shared ? "shared " : "") +
                        name.substr(0, name.find('[')) +
                        (name.find('[') != std::string::npos ? "[ ]" : ""),
                    {},
                    keep_around(shown, centre, most_elements)};
        for (const auto& [position, time] : shown) {
            panel.elements.push_back(
                {element_name(dispatch_, time), is_marked(time), dispatch_.at(time).fault() != 0});
        }
        std::set<std::tuple<bool, bool, std::size_t, std::size_t>> arrows; // The marked go on top.
        for (const Time time : accesses.times) {
            const auto at = std::ranges::find_if(
                shown, [&](auto each) { return each.first == position_of(time); });
            if (at != shown.end()) {
                arrows.emplace(is_marked(time), dispatch_.site_at(time).writes, column_of(time),
                               at - shown.begin());
            }
        }
        for (const auto& [is_in_red, is_write, invocation, element] : arrows) {
            panel.arrows.push_back({invocation, element, is_write, is_in_red});
        }
        return panel;
    }

    const Dispatch& dispatch_;
    const Problem* problem_;
    Scene scene_;
};

} // namespace

Scene scene_of(const Dispatch& dispatch, const Problem* problem) {
    return Composer{dispatch, problem}.run();
}

} // namespace inspector::trace
