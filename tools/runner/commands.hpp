// The commands of ./workbook. Each returns its exit status.
#pragma once

#include "tools/runner/course.hpp"

#include <optional>

namespace runner {

struct CheckRequest {
    std::string name; // Empty is the next unsolved exercise.
    bool all = false;
    bool solution = false;
    std::optional<std::string> program;
    std::optional<unsigned> seed;
    std::string device;
    std::string junit;
};

int run_command(const Course& course, const std::string& name,
                const std::vector<std::string>& arguments);
int check_command(const Course& course, const CheckRequest& request);
int list_command(const Course& course, bool as_json);
int hint_command(const Course& course, const std::string& name, std::size_t number);
int inspect_command(const std::vector<std::string>& arguments);
int test_command(const Course& course, const std::vector<std::string>& ctest_arguments);

// The text under each "## Hint" heading of the exercise's hints file.
std::vector<std::string> hints_of(const Exercise& exercise);

} // namespace runner
