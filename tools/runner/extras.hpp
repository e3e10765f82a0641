// Packages that only some chapters need, installed when one of those is first reached.
#pragma once

#include "tools/runner/course.hpp"

#include <optional>

namespace runner {

// If this is set, nothing is offered: a check that `watch` starts has no terminal to ask on.
constexpr const char* no_installing_variable = "WORKBOOK_NO_INSTALLING";

bool has_packages(const Chapter& chapter);

// Then there is nothing to install.
bool is_beyond_the_toolchain(const Chapter& chapter);

// Offers to install what the chapter needs. If it is still missing, returns a sentence that says so.
std::optional<std::string> provide_packages(const Chapter& chapter);

} // namespace runner
