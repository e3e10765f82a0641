// Makes starters and listed answers from a solution, so that none of them can drift from it.
// CONTRIBUTING.md describes both formats.
#pragma once

#include <string>
#include <string_view>

namespace derive {

// The source with each SOLUTION part removed and each STARTER part uncommented.
std::string starter(std::string_view solution);

// The source with each STARTER part, and the markers, removed.
std::string solved(std::string_view solution);

// The source after the edits that the answer `name` lists for this file.
std::string answer(std::string source, std::string_view answers, std::string_view name,
                   std::string_view file_name);

} // namespace derive
