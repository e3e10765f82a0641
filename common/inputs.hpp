/// \file
/// The inputs of chapters 22 to 32, from a file or at random, and their padding. Plumbing.
#pragma once

#include "common/numbers.hpp"
#include "common/workloads.hpp"

#include <array>

namespace vkw {

/// The numbers in the file that is the first argument, or else so many random ones.
std::vector<float> floats_or_random(const Options& options, std::size_t count);

/// The same for whole numbers from 0 to `most`, which is at most 2^24.
std::vector<std::uint32_t> wholes_or_random(const Options& options, std::size_t count,
                                            std::uint32_t most);

/// The same, but the file may be empty.
std::vector<std::uint32_t> any_wholes_or_random(const Options& options, std::size_t count,
                                                std::uint32_t most);

/// Two lists to add. A file has them in pairs.
std::array<std::vector<float>, 2> addends(const Options& options, std::size_t count);

/// The things of `size` numbers each in a file that may be empty, or else what `make_up` returns.
std::vector<float> records_or(const Options& options, std::size_t size,
                              const std::function<std::vector<float>()>& make_up);

/// A matrix, row by row.
struct Matrix {
    std::uint32_t width = 0;   ///< How many columns.
    std::uint32_t height = 0;  ///< How many rows.
    std::vector<float> values; ///< All of them.
};

/// From the arguments `FILE WIDTH`, or else a random square.
Matrix matrix_or_random(const Options& options, std::uint32_t side);

/// A and B, from the arguments `FILE M K`, or else two random squares. The file has A and then B.
std::array<Matrix, 2> factors(const Options& options, std::uint32_t side);

/// Those three arguments, for a Usage.
std::vector<Argument> arguments_for_factors();

/// The top left of a matrix, with zeros wherever that is larger than it was.
Matrix resized(const Matrix& matrix, std::uint32_t width, std::uint32_t height);

/// How many parts of this size it takes to cover `count`.
constexpr std::uint32_t divide_up(std::size_t count, std::size_t size) {
    return static_cast<std::uint32_t>((count + size - 1) / size);
}

/// With zeros at its end, up to a multiple of 16 bytes. A shader can then read it four words at a time.
template <typename T>
std::vector<T> padded(std::vector<T> values) {
    values.resize(std::size_t{divide_up(values.size() * sizeof(T), 16)} * 16 / sizeof(T));
    return values;
}

/// Prints one line: `label`, then each value.
void print_wholes(std::string_view label, Words values);

} // namespace vkw
