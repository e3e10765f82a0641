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

void print_table(const Course& course, const Progress& progress) {
    const auto next = progress.next_unsolved(course);
    for (const Chapter& chapter : course) {
        fmt::print("{}\n", paint(Colour::bold, chapter.id + " " + chapter.title));
        for (const Exercise& exercise : chapter.exercises) {
            const State state = progress.state_of(exercise);
            fmt::print("  {} {:21} {:5}  {}\n", paint(colour_of(state), mark_of(state)),
                       exercise.name, exercise.kind, exercise.task);
        }
    }
    fmt::print("\n{}.{}\n", progress.summary(course),
               next ? " Next: edit " + shown(next->file) + ", with ./workbook watch" : "");
}

} // namespace

int list_command(const Course& course, bool as_json) {
    const Progress progress{toolchain::source_dir};
    (as_json ? print_json : print_table)(course, progress);
    return toolchain::passed;
}

} // namespace runner
