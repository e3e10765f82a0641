// Building targets of this build folder, one command at a time.
#pragma once

#include "tools/runner/program.hpp"

namespace runner {

// The launcher takes the same lock.
Lock lock_the_build();

struct Built {
    std::optional<std::string> errors;       // What the compilers said, if it did not build.
    std::optional<std::string> check_errors; // The same for the check of an added exercise.
    std::string fingerprint;                 // Of its sources. Empty if they changed meanwhile.
};

// Builds the programs and the workbook's own `tools`, on every core. A program that fails holds up
// no other. A tool that fails is no verdict on a student, and throws a SetupError.
std::vector<Built> build(const std::vector<Program>& programs,
                         const std::vector<std::string>& tools = {});

} // namespace runner
