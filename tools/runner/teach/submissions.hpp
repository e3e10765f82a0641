// Finding each student's work in a folder of what they handed in.
#pragma once

#include "tools/runner/course.hpp"

namespace runner {

struct Submission {
    std::string student;
    fs::path exercises;  // The folder that holds 00_hello_compute and the rest.
    std::string problem; // Why there is none.
};

// One for each folder in `folder`, and for each archive that was not unpacked, by name.
std::vector<Submission> find_submissions(const fs::path& folder, const Course& course);

} // namespace runner
