// The counts of accesses that the inspector writes for each dispatch.
#pragma once

#include "tools/inspection/layers.hpp"

namespace inspection {

// Reads the file and removes it. A run without a dispatch leaves none.
std::vector<Json> take_counts(const std::filesystem::path& file);

std::string table_of(const std::vector<Json>& dispatches);

} // namespace inspection
