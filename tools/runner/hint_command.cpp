#include "tools/runner/commands.hpp"
#include "tools/runner/progress.hpp"
#include "tools/runner/terminal.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <fstream>

namespace runner {
namespace {

std::string next_unsolved_name(const Course& course) {
    if (const auto next = Progress{toolchain::source_dir}.next_unsolved(course)) {
        return next->name;
    }
    throw UsageError{"every exercise is solved. Name the one that you want a hint for."};
}

} // namespace

std::vector<std::string> hints_of(const Exercise& exercise) {
    std::ifstream file{fmt::format("{}/solutions/{}/{}.hints.md", toolchain::source_dir,
                                   exercise.chapter, exercise.stem())};
    std::vector<std::string> hints;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("## Hint")) {
            hints.emplace_back();
        } else if (!hints.empty() && !line.empty()) {
            hints.back() += "  " + line + '\n';
        }
    }
    return hints;
}

int hint_command(const Course& course, const std::string& name, std::size_t number) {
    const Selection selection = select(course, name.empty() ? next_unsolved_name(course) : name);
    if (selection.exercise == nullptr) {
        throw UsageError{fmt::format("{} is a chapter. Name an exercise, such as {}.",
                                     selection.name(), selection.chapter->exercises.front().name)};
    }
    const Exercise& exercise = *selection.exercise;
    const auto hints = hints_of(exercise);
    if (number < 1 || number > hints.size()) {
        throw UsageError{fmt::format("{} has hints 1 to {}.", exercise.name, hints.size())};
    }
    fmt::print(
        "{}\n\n{}\n",
        paint(Colour::bold, fmt::format("{}: hint {} of {}", exercise.name, number, hints.size())),
        hints[number - 1]);
    if (number < hints.size()) {
        fmt::print("  Still stuck: ./workbook hint {} {}\n", exercise.name, number + 1);
    } else {
        fmt::print("  The answer is in solutions/{}\n",
                   exercise.file.substr(exercise.file.find('/') + 1));
    }
    return toolchain::passed;
}

} // namespace runner
