// Commands that touch the same bytes with no barrier to order them.
// Validation looks for these too, but version 1.3.239 misses some that later ones report.
#pragma once

#include "tests/judge/timeline.hpp"

#include <optional>

namespace judge {

// The headline of every verdict on a hazard, whoever found it.
constexpr const char* hazard_headline = "a barrier is missing or too weak";

// Describes the first hazard, and what is wrong with the barriers that should have prevented it.
std::optional<std::string> find_hazard(const std::vector<Json>& calls);

} // namespace judge
