// Turns what a compiler, glslang or the linker said into something that a student can act on.
#pragma once

#include "tools/runner/files.hpp"

#include <vector>

namespace runner {

// The first few errors, without the warnings. The first line is `file:line: error`, and the file is
// one of `sources` wherever the messages lead back to them.
std::string first_errors(const std::string& messages, const std::vector<fs::path>& sources);

} // namespace runner
