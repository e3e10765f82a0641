// Cutting text up, and making a program's output fit to quote.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inspection {

std::vector<std::string> split(std::string_view text, std::string_view separators);

inline std::vector<std::string> words_of(std::string_view text) {
    return split(text, " \t\r\n");
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

void erase_all(std::string& text, std::string_view part);

// At most `most` bytes, with control characters made harmless.
std::string excerpt(std::string_view text, std::size_t most = 80);

// The last few lines of a program's output, set off as a quotation.
std::string quotation(std::string_view output);

// Indents text and wraps it for a terminal. A line that starts with a space is kept whole, and
// a space alone is a blank line.
std::string paragraphs(std::string_view text);

// "1 buffer", "2 buffers".
std::string counted(std::size_t count, std::string_view noun);

} // namespace inspection
