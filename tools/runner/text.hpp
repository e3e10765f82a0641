// Small things done to text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace runner {

// Valid UTF-8 with no control characters but line ends and tabs, whatever the bytes were.
std::string harmless(const std::string& bytes);

std::vector<std::string> lines_of(std::string_view text);

std::string indented(std::string_view text);

std::string replaced(std::string text, std::string_view part, std::string_view by);

// Without a byte-order mark, and with plain line ends.
std::string plain_text(std::string text);

// FNV-1a, in hexadecimal. It is stored, so unlike std::hash it is the same on every toolchain.
std::string fingerprint_of(std::string_view bytes);

} // namespace runner
