// From programs to verdicts, on every core. `check` and `grade` both come here.
#pragma once

#include "tools/runner/program.hpp"

#include <functional>

namespace runner {

struct Judging {
    unsigned seed = 0;
    std::string device;
    fs::path working_directory; // Empty is this program's.
    // Get the check of one program ready, and build and judge only when the cue says that it is saved.
    bool is_on_cue = false;
};

struct Result {
    std::string name;
    std::string chapter;
    int status = 0;
    std::string text;        // The verdict, its headline first.
    std::string fingerprint; // Of the sources that were judged.
};

unsigned new_seed();

// Whether that would save time: the task is in a shader, and its C++ is as it came.
bool can_wait_for_a_save(const Program& program);

// Builds and judges the programs. `on_result` gets each verdict in their order, as it is reached.
std::vector<Result> judge(const std::vector<Program>& programs, const Judging& judging,
                          const std::function<void(const Program&, const Result&)>& on_result = {});

} // namespace runner
