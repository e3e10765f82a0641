// Which exercises have passed, kept in .workbook/progress.json.
#pragma once

#include "tools/runner/course.hpp"

#include <map>
#include <optional>

namespace runner {

enum class State { unsolved, skipped, passed };

class Progress {
public:
    explicit Progress(std::filesystem::path root);

    // A result holds only for as long as the exercise's files stay as they were.
    [[nodiscard]] State state_of(const Exercise& exercise) const;

    // A skipped exercise does not hold up the ones after it.
    [[nodiscard]] std::optional<Exercise> next_unsolved(const Course& course) const;

    // Take this before building, so that a save during the check voids the result.
    [[nodiscard]] std::string fingerprint(const Exercise& exercise) const;

    void record(const Exercise& exercise, State state, const std::string& fingerprint);

private:
    struct Entry {
        bool passed = false;
        std::string fingerprint;
    };

    void load();
    void save() const;

    std::filesystem::path root_;
    std::filesystem::path file_;
    std::map<std::string, Entry> entries_;
};

} // namespace runner
