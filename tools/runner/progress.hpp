// Which exercises have passed, and how many hints were shown, kept in .workbook/progress.json.
#pragma once

#include "tools/runner/course.hpp"
#include "tools/runner/terminal.hpp"

#include <functional>
#include <map>
#include <optional>

namespace runner {

enum class State { unsolved, skipped, passed };

// How a list shows it.
const char* mark_of(State state);
Colour colour_of(State state);

class Progress {
public:
    explicit Progress(fs::path root);

    // A result holds only for as long as the exercise's files stay as they were.
    [[nodiscard]] State state_of(const Exercise& exercise) const;

    // A skipped exercise does not hold up the ones after it.
    [[nodiscard]] std::optional<Exercise> next_unsolved(const Course& course) const;

    // The exercise of that name, or with no name, the next unsolved. Throws a UsageError.
    [[nodiscard]] Selection named_or_next(const Course& course, const std::string& name) const;

    // Such as "12 of 88 passed, 1 skipped".
    [[nodiscard]] std::string summary(const Course& course) const;

    [[nodiscard]] std::string fingerprint(const Exercise& exercise) const;
    void record(const Exercise& exercise, State state, const std::string& fingerprint);

    [[nodiscard]] std::size_t hints_shown(const Exercise& exercise) const;
    void record_hint(const Exercise& exercise, std::size_t number);

private:
    struct Entry {
        bool passed = false;
        std::string fingerprint;
    };

    bool load();
    void load_or_set_aside();
    void change(const std::function<void()>& edit);
    [[nodiscard]] std::string as_json() const;

    fs::path root_;
    fs::path file_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, std::size_t> hints_;
};

} // namespace runner
