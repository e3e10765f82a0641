// Numbers for a program to read, and the comparison of those that it prints.
#pragma once

#include "tests/judge/run.hpp"

#include <array>
#include <functional>

namespace judge {

using Numbers = std::vector<double>;

// One, a prime, either side of a workgroup, and the largest prime that one invocation a
// workgroup can cover on any device.
constexpr std::array<std::size_t, 6> awkward_sizes{1, 37, 63, 64, 65, 65521};

// Quarters from -limit to limit, never -1, 0 or 1. Their sums are exact in a float, and short
// enough for printf's %g.
Numbers random_numbers(std::size_t count, int limit = 999);

// 1, 2, 3 and so on.
Numbers counting(std::size_t count);

Numbers apply(Numbers numbers, const std::function<double(double)>& function);

// Each number plus the next, and the last plus the first.
Numbers add_next(const Numbers& numbers);

std::vector<std::string> as_words(const Numbers& numbers);

// A text file with a mix of spaces, tabs and line ends between the numbers.
std::string as_text(const Numbers& numbers);

// One file of numbers as the first argument, then `more`.
Input file_of(const Numbers& numbers, const std::vector<std::string>& more = {});

// Each word of a line of output as a number. Any other word fails the check.
Numbers parse_numbers(const std::string& line, std::string_view label);

// How many of the printed numbers are right, and in the right place.
std::size_t count_matches(const Numbers& printed, const Numbers& expected);

// How many differ, the first few, and the pattern if there is one.
// `before` is what the buffer held, or empty.
std::string describe_difference(const Numbers& printed, const Numbers& expected,
                                const Numbers& before);

void require_numbers(const Run& run, std::string_view label, const Numbers& expected,
                     const Numbers& before = {});

} // namespace judge
