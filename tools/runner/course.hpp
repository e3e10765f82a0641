// The chapters and exercises of manifest.json, and finding one by what a student typed.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace runner {

// The command cannot be carried out as typed, or on this machine. Exit status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Exercise {
    std::string name;    // 08_saxpy
    std::string chapter; // 08_vector_add
    std::string kind;
    std::string file; // The one to edit, from the root of the checkout.
    std::string task;
    std::string section; // Of the chapter's page.

    [[nodiscard]] std::string id() const { return name.substr(0, 2); }
    [[nodiscard]] std::string stem() const { return name.substr(3); }
};

struct Chapter {
    std::string id;   // 08
    std::string name; // vector_add
    std::string title;
    std::vector<Exercise> exercises;
    std::string needs; // The packages that it needs beyond the usual, such as "opengl".

    [[nodiscard]] std::string full_name() const { return id + "_" + name; }
};

using Course = std::vector<Chapter>;

Course load_course(const std::filesystem::path& root);

std::vector<Exercise> all_exercises(const Course& course);

struct Selection {
    const Chapter* chapter = nullptr;
    const Exercise* exercise = nullptr; // Null if the chapter itself was named.

    [[nodiscard]] std::string name() const {
        return exercise != nullptr ? exercise->name : chapter->full_name();
    }
};

// Takes 8, 08, vector_add, 08_vector_add, 08_saxpy, saxpy or a path. Anything else throws a
// UsageError that lists the nearest names.
Selection select(const Course& course, const std::string& typed);

} // namespace runner
