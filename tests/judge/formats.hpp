// A shader's format qualifier against the format of the view that it is given.
#pragma once

#include "tests/judge/timeline.hpp"

#include <optional>

namespace judge {

// Describes the first storage texel buffer where the two disagree.
std::optional<std::string> find_format_mismatch(const std::vector<Json>& calls);

} // namespace judge
