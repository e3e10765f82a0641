// Colour, for a terminal that wants it.
#pragma once

#include <string>
#include <string_view>

namespace runner {

enum class Colour { red = 31, green = 32, yellow = 33, dim = 2, bold = 1 };

// The text as it is, unless standard output is a terminal and NO_COLOR is unset or empty.
std::string paint(Colour colour, std::string_view text);

} // namespace runner
