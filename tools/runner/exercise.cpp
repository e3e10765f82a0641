// What lies in an exercise's folder. course.hpp declares it.

#include "tools/derive/derive.hpp"
#include "tools/inspection/text.hpp"
#include "tools/runner/course.hpp"

#include <fmt/format.h>

namespace runner {
namespace {

std::string derived(std::string (*derivation)(std::string_view), const fs::path& solution) {
    const std::string text = contents_of(solution);
    if (text.empty() || text.find('\0') != std::string::npos) {
        throw UsageError{shown(solution) + " is missing, or is not UTF-8 text."};
    }
    try {
        return derivation(text);
    } catch (const std::runtime_error& error) {
        throw UsageError{harmless(fmt::format("{}: {}", shown(solution), error.what()))};
    }
}

} // namespace

std::vector<std::string> Exercise::file_names() const {
    std::vector names{stem() + ".cpp"};
    if (fs::exists(folder / (stem() + ".comp"))) {
        names.push_back(stem() + ".comp");
    }
    return names;
}

void Exercise::require_solution() const {
    if (!has_solution) {
        throw UsageError{name + " was handed out without its solution."};
    }
}

std::string starter_of(const Exercise& exercise, const std::string& file_name) {
    return derived(derive::starter, exercise.folder / file_name);
}

std::string solution_of(const Exercise& exercise, const std::string& file_name) {
    return derived(derive::solved, exercise.folder / file_name);
}

std::vector<std::string> hints_of(const Exercise& exercise) {
    std::vector<std::string> hints;
    for (const std::string& line :
         lines_of(harmless(plain_text(contents_of(exercise.hints_file()))))) {
        if (line.starts_with("## Hint")) {
            hints.emplace_back();
        } else if (!hints.empty()) {
            // An indented line is code, and the rest flows.
            hints.back() += line.empty() || line[0] == ' ' ? '\n' + line + '\n' : line + ' ';
        }
    }
    for (std::string& hint : hints) {
        hint = inspection::paragraphs(hint);
    }
    return hints;
}

} // namespace runner
