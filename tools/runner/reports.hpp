// Verdicts for other programs to read: JUnit XML for CI servers, and CSV for a spreadsheet.
#pragma once

#include "tools/runner/judging.hpp"

namespace runner {

std::string junit_report(const std::vector<Result>& results, unsigned seed);

// The verdict on one line, without the exercise's name.
std::string reason_for(const Result& result);

struct Marks {
    std::string student;
    std::vector<Result> results;
};

std::string csv_report(const std::vector<Marks>& all, const std::string& version, unsigned seed);

// Where a report is to go. Make it before the work, so that a bad path is refused at once.
class ReportFile {
public:
    explicit ReportFile(const fs::path& path);

    void write(std::string_view report) const;

private:
    fs::path path_;
};

} // namespace runner
