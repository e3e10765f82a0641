#include "tools/runner/watch/saves.hpp"

#include <algorithm>
#include <utility>

namespace runner {
namespace {

std::string times_of(const Program& program) {
    std::string times;
    for (const fs::path& source : program.sources) {
        std::error_code absent;
        times += std::to_string(fs::last_write_time(source, absent).time_since_epoch().count());
    }
    return times;
}

} // namespace

Saves::Saves(const Course& course) {
    for (const Selection& selection : select_exercises(course, {})) {
        const Program program = program_for(selection, Version::student);
        exercises_.emplace_back(program, times_of(program));
    }
}

bool Saves::has_touched(const Program& program) {
    const std::string times = times_of(program);
    for (auto& [exercise, seen] : exercises_) {
        seen = exercise.target == program.target ? times : seen;
    }
    // The contents too, since some file systems keep time only to two seconds.
    const std::string now = times + program.fingerprint();
    return std::exchange(current_, now) != now;
}

bool Saves::is_under_way(const Program& program) {
    constexpr int most_looks = 10;
    const bool has_nothing = std::ranges::any_of(
        program.sources, [](const fs::path& source) { return contents_of(source, 1).empty(); });
    looks_at_nothing_ = has_nothing ? std::min(looks_at_nothing_ + 1, most_looks) : 0;
    return has_nothing && looks_at_nothing_ < most_looks;
}

std::optional<Selection> Saves::touched_exercise() {
    std::vector<Selection> touched;
    for (auto& [program, seen] : exercises_) {
        if (const std::string now = times_of(program); std::exchange(seen, now) != now) {
            touched.push_back(program.selection);
        }
    }
    // Several at once is an update or a formatter, not a student turning to one.
    return touched.size() == 1 ? std::optional{touched[0]} : std::nullopt;
}

} // namespace runner
