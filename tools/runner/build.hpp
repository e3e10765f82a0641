// Building targets of this build folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace runner {

// Builds quietly. If that fails, returns what the compilers said.
std::optional<std::string> build(const std::vector<std::string>& targets);

// Builds the workbook's own parts, whose failure is no verdict on a student. Throws a UsageError.
void build_tools(const std::vector<std::string>& targets);

// Ninja's output without its progress lines and commands, and with paths from `root`.
std::string compiler_messages(const std::string& output, const std::string& root);

} // namespace runner
