#include "tools/runner/commands.hpp"
#include "tools/runner/progress.hpp"
#include "tools/runner/terminal.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace runner {
namespace {

void print_json(const Course& course, const Progress& progress) {
    using Json = nlohmann::ordered_json;
    Json chapters = Json::array();
    for (const Chapter& chapter : course) {
        Json exercises = Json::array();
        for (const Exercise& exercise : chapter.exercises) {
            const State state = progress.state_of(exercise);
            exercises.push_back({{"name", exercise.name},
                                 {"file", exercise.file},
                                 {"kind", exercise.kind},
                                 {"done", state == State::passed},
                                 {"skipped", state == State::skipped}});
        }
        chapters.push_back({{"id", chapter.id}, {"name", chapter.name}, {"exercises", exercises}});
    }
    fmt::print("{}\n", Json{{"chapters", chapters}}.dump(2));
}

std::string mark(State state) {
    if (state == State::passed) {
        return paint(Colour::green, "✓");
    }
    return state == State::skipped ? paint(Colour::yellow, "–") : paint(Colour::dim, "·");
}

void print_table(const Course& course, const Progress& progress) {
    std::map<State, std::size_t> counts;
    const auto next = progress.next_unsolved(course);
    for (const Chapter& chapter : course) {
        fmt::print("{}\n", paint(Colour::bold, chapter.id + " " + chapter.title));
        for (const Exercise& exercise : chapter.exercises) {
            const State state = progress.state_of(exercise);
            ++counts[state];
            fmt::print("  {} {:21} {:5}  {}\n", mark(state), exercise.name, exercise.kind,
                       exercise.task);
        }
    }
    fmt::print("\n{} of {} passed", counts[State::passed], all_exercises(course).size());
    if (counts[State::skipped] > 0) {
        fmt::print(", {} skipped (–)", counts[State::skipped]);
    }
    fmt::print(".{}\n", next ? " Next: edit " + next->file + ", then ./workbook check" : "");
}

} // namespace

int list_command(const Course& course, bool as_json) {
    const Progress progress{toolchain::source_dir};
    (as_json ? print_json : print_table)(course, progress);
    return toolchain::passed;
}

} // namespace runner
