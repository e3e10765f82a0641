/// \file
/// Numbers in and numbers out. Plumbing.
#pragma once

#include "common/program.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace vkw {

/// One decimal number, such as `-2.5` or `1e3`. Throws an Error for anything else.
float parse_number(std::string_view token);

/// Every argument as a number, or `fallback` if there are no arguments.
std::vector<float> numbers_from_arguments(const Options& options, std::vector<float> fallback);

/// The numbers in the text file that argument `index` names, or `fallback` if it was left out.
/// White space separates them. An empty file, or a word that is not a number, throws an Error.
std::vector<float> numbers_from_file(const Options& options, std::size_t index,
                                     std::vector<float> fallback);

/// The same, for a file that holds `size` numbers for each thing. A part of one throws an Error.
std::vector<float> records_from_file(const Options& options, std::size_t index, std::size_t size,
                                     std::vector<float> fallback);

/// The same for the first argument, which must be given. This file may be empty.
std::vector<float> any_records(const Options& options, std::size_t size);

/// Prints one line: `label`, then each value with as many digits as it takes to tell it apart.
void print_numbers(std::string_view label, std::span<const float> values);

} // namespace vkw
