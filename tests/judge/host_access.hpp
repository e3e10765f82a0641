// What the log of calls can show about the CPU's use of memory that the GPU uses too.
// Each function describes the first mistake that it finds.
#pragma once

#include "tests/judge/setup.hpp"

#include <optional>

namespace judge {

// Writes that no barrier hands to the host, among the submissions known by `time` to be finished.
std::optional<std::string> find_missing_host_barrier(const std::vector<Json>& calls,
                                                     std::size_t time = SIZE_MAX);

// Results that no barrier towards the host covers. It needs a log with the mappings' contents.
std::optional<std::string> find_uncovered_results(const std::vector<Json>& calls,
                                                  const std::vector<double>& results);

// A mapping that began and ended while a submission was using all of its memory. The log cannot
// see reads or writes through a mapping that stays open.
std::optional<std::string> find_access_in_flight(const std::vector<Json>& calls);

} // namespace judge
