// Verdicts as JUnit XML, which grading tools and CI servers read.
#pragma once

#include <string>
#include <vector>

namespace runner {

struct Result {
    std::string name;
    std::string chapter;
    int status = 0;
    std::string text; // The verdict, its headline first.
};

std::string junit_report(const std::vector<Result>& results, unsigned seed);

} // namespace runner
