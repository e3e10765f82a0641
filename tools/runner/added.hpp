// A teacher's own exercises. Each is a folder, which book/teachers.md describes.
#pragma once

#include "tools/runner/course.hpp"

namespace runner {

// Holds a link to each folder of the teacher's, or a copy of each hand-out.
constexpr const char* added_folder = ".workbook/added";

// Throws a UsageError that says what is wrong with the folder, if anything is.
Exercise read_added_exercise(const Course& shipped, const fs::path& folder);

// The course with what `add` has brought in. A folder that cannot be read is left out, with a word.
Course with_added_exercises(const Course& shipped, const fs::path& root);

// Its exercise.json, as a hand-out has it.
std::string description_for_handout(const Exercise& exercise);

} // namespace runner
