#include "tools/runner/commands.hpp"
#include "tools/runner/progress.hpp"
#include "tools/runner/terminal.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

namespace runner {

int hint_command(const Course& course, const std::string& name, std::optional<std::size_t> number) {
    Progress progress{toolchain::source_dir};
    const Exercise& exercise = progress.named_or_next(course, name).only_exercise();
    const auto hints = hints_of(exercise);
    if (hints.empty()) {
        throw UsageError{exercise.name + " has no hints. Its file opens with the full task."};
    }
    const std::size_t last =
        number.value_or(std::min(progress.hints_shown(exercise) + 1, hints.size()));
    if (last < 1 || last > hints.size()) {
        throw UsageError{fmt::format("{} has hints 1 to {}.", exercise.name, hints.size())};
    }
    progress.record_hint(exercise, last);
    // Each hint builds on the ones before it.
    for (std::size_t each = number.value_or(1); each <= last; ++each) {
        fmt::print("{}\n\n{}\n",
                   paint(each == last ? Colour::bold : Colour::dim,
                         fmt::format("{}: hint {} of {}", exercise.name, each, hints.size())),
                   hints[each - 1]);
    }
    if (progress.hints_shown(exercise) < hints.size()) {
        fmt::print("  Still stuck: ./workbook hint {}\n", exercise.name);
    } else if (exercise.has_solution) {
        fmt::print("  The answer: ./workbook solution {}\n", exercise.name);
    }
    return toolchain::passed;
}

} // namespace runner
