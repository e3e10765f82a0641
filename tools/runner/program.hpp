// One thing that can be built and judged: whose version it is, its target and its files.
#pragma once

#include "tools/runner/course.hpp"

#include <optional>

namespace runner {

// The first three are of an exercise, and the last two of a chapter.
enum class Version { student, solution, graded, chapter, mine };

struct Program {
    Selection selection;
    Version version = Version::student;
    std::string target;
    std::vector<fs::path> sources;
    std::string elsewhere; // The path of a program that this build does not make.

    [[nodiscard]] std::string name() const { return selection.name(); }

    // The target that judges it.
    [[nodiscard]] std::string check() const;

    [[nodiscard]] std::string fingerprint() const;
};

// Throws a UsageError if there is no such version.
Program program_for(const Selection& selection, Version version);

// The files, and after them the headers that they include from their own folder.
std::vector<fs::path> with_own_headers(std::vector<fs::path> sources);

// It changes whenever one of the files does.
std::string fingerprint_of_files(const std::vector<fs::path>& sources);

// The files that are there now.
std::vector<fs::path> chapter_sources(const Chapter& chapter, Version version);

// Where a student's own version of a chapter is.
fs::path mine_folder(const Chapter& chapter);

// Where `grade` puts a copy of one student's exercises folder.
fs::path graded_folder();

// Why a compiler should not even be given these sources, as a compiler would say it.
std::optional<std::string> unfit_source(const Program& program);

} // namespace runner
