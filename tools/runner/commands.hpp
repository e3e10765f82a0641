// The commands of ./workbook. Each returns its exit status. An empty `name` is the next unsolved
// exercise.
#pragma once

#include "tools/runner/program.hpp"

namespace runner {

struct CheckRequest {
    std::string name;
    bool all = false;
    Version version = Version::student;
    std::optional<std::string> program;
    std::optional<unsigned> seed;
    std::string device;
    std::optional<std::string> junit;
    bool verdict_only = false; // For `watch`, which has its own way of saying what comes next.
    bool is_on_cue = false;    // For `watch` too. See Judging.
};

struct GradeRequest {
    std::string folder;
    std::vector<std::string> names; // Of chapters and exercises. None is all.
    std::string csv = "grades.csv";
    std::optional<unsigned> seed;
};

int run_command(const Course& course, const std::string& name, std::vector<std::string> arguments);
int check_command(const Course& course, const CheckRequest& request);
int watch_command(const Course& course, const CheckRequest& request);
int list_command(const Course& course, bool as_json);
int hint_command(const Course& course, const std::string& name, std::optional<std::size_t> number);
int solution_command(const Course& course, const std::string& name);
int reset_command(const Course& course, const std::string& name);
int new_command(const Course& course, const std::string& name);
int inspect_command(const std::vector<std::string>& arguments);
int bench_command(const Course& course, const std::vector<std::string>& arguments);
int test_command(const Course& course, std::vector<std::string> ctest_arguments);

int grade_command(const Course& course, const GradeRequest& request);
int add_command(const Course& shipped, const fs::path& folder);
int remove_command(const std::string& name);
int handout_command(const Course& shipped, const fs::path& folder, const fs::path& output);

} // namespace runner
