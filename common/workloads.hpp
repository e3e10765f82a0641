/// \file
/// Large random inputs, and the CPU's verdict on what a kernel made of them. Plumbing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace vkw {

using Floats = std::span<const float>;        ///< Numbers to look at.
using Words = std::span<const std::uint32_t>; ///< Whole numbers to look at.

/// From -1 to 1. The same seed gives the same numbers.
std::vector<float> random_floats(std::size_t count, std::uint32_t seed = 1);

/// With every bit random.
std::vector<std::uint32_t> random_words(std::size_t count, std::uint32_t seed = 1);

/// Evenly spread. Or else skewed: nine in ten are the same, as in a picture of the night sky.
std::vector<std::uint8_t> random_bytes(std::size_t count, bool is_skewed);

/// Cuts each number to the next 16-bit float towards 0, and returns the bits of those.
/// The largest is 65,504, and below 2^-14 they are 0.
std::vector<std::uint16_t> cut_to_halves(std::span<float> numbers);

/// The sizes of a product: A is m by k, B is k by n, and C is m by n. All are stored row by row.
struct ProductSize {
    std::uint32_t m = 0; ///< Rows of A and of C.
    std::uint32_t n = 0; ///< Columns of B and of C.
    std::uint32_t k = 0; ///< Columns of A, and rows of B.
};

/// Whether each of `sums` is that of `a` and `b`.
bool is_sum(Floats a, Floats b, Floats sums);

/// Whether `total` is the sum of the numbers, but for rounding.
bool is_total(Floats numbers, float total);

/// Whether each of `sums` is the sum of the numbers up to and including its own, modulo 2^32.
bool is_scan(Words numbers, Words sums);

/// Whether these are the 256 counts of the bytes.
bool is_histogram(std::span<const std::uint8_t> bytes, Words counts);

/// Whether `turned` is the transpose of a matrix with rows of `width`.
bool is_transpose(Floats matrix, std::uint32_t width, Floats turned);

/// Whether each count is of the other points within 1 of its own, but for rounding. A point is four
/// numbers, of which three count. It tries every pair, for at most 2^28 pairs, spread evenly.
bool are_neighbour_counts(Floats points, Words counts);

/// Whether C is A times B, but for the rounding of 32-bit sums. It compares C x with A (B x), for a
/// random vector x. That involves every element, and is far less work than the product itself.
bool is_product(Floats a, Floats b, Floats c, ProductSize size);

} // namespace vkw
