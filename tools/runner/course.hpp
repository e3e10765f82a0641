// The chapters and exercises of manifest.json, and finding one by what a student typed.
#pragma once

#include "tools/runner/errors.hpp"
#include "tools/runner/files.hpp"

#include <vector>

namespace runner {

struct Exercise {
    std::string name;    // 08_saxpy
    std::string chapter; // 08_vector_add
    std::string kind;
    std::string file; // The one to edit, from the root of the checkout.
    std::string task;
    std::string section; // Of the chapter's page.
    fs::path folder;     // Of its solution and hints. A hand-out has the starter there instead.
    bool is_added = false;
    bool has_solution = true;

    [[nodiscard]] std::string id() const { return name.substr(0, 2); }
    [[nodiscard]] std::string stem() const { return name.substr(3); }
    [[nodiscard]] fs::path hints_file() const { return folder / (stem() + ".hints.md"); }

    // Its program, then its shader if it has one.
    [[nodiscard]] std::vector<std::string> file_names() const;

    void require_solution() const;
};

// One of the exercise's files, as a student gets it and as it is once solved.
std::string starter_of(const Exercise& exercise, const std::string& file_name);
std::string solution_of(const Exercise& exercise, const std::string& file_name);

// The text under each "## Hint" heading of the exercise's hints file, indented and wrapped.
std::vector<std::string> hints_of(const Exercise& exercise);

struct Chapter {
    std::string id;   // 08
    std::string name; // vector_add
    std::string title;
    std::vector<Exercise> exercises;
    std::string needs; // The packages that it needs beyond the usual, such as "opengl".

    [[nodiscard]] std::string full_name() const { return id + "_" + name; }
};

using Course = std::vector<Chapter>;

Course load_course(const fs::path& root);

std::vector<Exercise> all_exercises(const Course& course);

struct Selection {
    const Chapter* chapter = nullptr;
    const Exercise* exercise = nullptr; // Null if the chapter itself was named.

    [[nodiscard]] std::string name() const {
        return exercise != nullptr ? exercise->name : chapter->full_name();
    }

    // Throws a UsageError if a chapter was named.
    [[nodiscard]] const Exercise& only_exercise() const;
};

// Takes 8, 08, vector_add, 08_vector_add, 08_saxpy, saxpy or a path. Anything else throws a
// UsageError that lists the nearest names.
Selection select(const Course& course, const std::string& typed);

// The exercises named, and those of the chapters named, in the course's order. No names is all.
std::vector<Selection> select_exercises(const Course& course,
                                        const std::vector<std::string>& typed);

} // namespace runner
