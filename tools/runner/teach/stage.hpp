// The place in the build folder where one student's files stand while they are graded. Only source
// files are copied there, so the checks, the helpers and the build are always the teacher's.
#pragma once

#include "tools/runner/program.hpp"

namespace runner {

class Stage {
public:
    explicit Stage(std::vector<Program> programs);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    // Replaces everything of the last student's. The starter stands in for a missing file.
    void set(const fs::path& exercises) const;

    // Where the students' programs run.
    [[nodiscard]] static fs::path working_directory();

    // All that a verdict on this program depends on, so that equal work is judged once.
    [[nodiscard]] static std::string contents(const Program& program);

private:
    Lock lock_;
    std::vector<Program> programs_;
};

} // namespace runner
