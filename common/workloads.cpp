#include "common/workloads.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>

namespace vkw {
namespace {

constexpr double rounding = 0x1p-24; // Of one operation on floats.

// The rows of a matrix times a vector, and the same of their squares, which says how large the terms are.
struct Applied {
    std::vector<double> values;
    std::vector<double> squares;
};

Applied times(Floats matrix, const Applied& vector) {
    const std::size_t width = vector.values.size();
    Applied result;
    for (std::size_t start = 0; start < matrix.size(); start += width) {
        double value = 0;
        double square = 0;
        for (std::size_t column = 0; column < width; ++column) {
            const double element = matrix[start + column];
            value += element * vector.values[column];
            square += element * element * vector.squares[column];
        }
        result.values.push_back(value);
        result.squares.push_back(square);
    }
    return result;
}

} // namespace

std::vector<std::uint32_t> random_words(std::size_t count, std::uint32_t seed) {
    std::vector<std::uint32_t> words(count);
    std::ranges::generate(words, std::mt19937{seed});
    return words;
}

std::vector<float> random_floats(std::size_t count, std::uint32_t seed) {
    std::mt19937 random{seed};
    std::vector<float> numbers(count);
    std::ranges::generate(numbers, [&] { return static_cast<float>(random()) * 0x1p-31F - 1; });
    return numbers;
}

std::vector<std::uint8_t> random_bytes(std::size_t count, bool is_skewed) {
    std::mt19937 random{1};
    std::vector<std::uint8_t> bytes(count);
    std::ranges::generate(bytes, [&] {
        const auto bits = random();
        return static_cast<std::uint8_t>(is_skewed && bits / 256 % 10 != 0 ? 7 : bits);
    });
    return bytes;
}

std::vector<std::uint16_t> cut_to_halves(std::span<float> numbers) {
    std::vector<std::uint16_t> halves;
    halves.reserve(numbers.size());
    for (float& number : numbers) {
        const float size = std::abs(number) < 0x1p-14F ? 0 : std::min(std::abs(number), 65504.0F);
        // A half has 13 bits fewer after the point, and its exponent counts from 112 further on.
        const std::uint32_t bits = std::bit_cast<std::uint32_t>(size) >> 13U;
        halves.push_back(static_cast<std::uint16_t>((bits == 0 ? 0 : bits - (112U << 10U)) |
                                                    (number < 0 ? 0x8000U : 0)));
        number = std::copysign(std::bit_cast<float>(bits << 13U), number);
    }
    return halves;
}

bool is_sum(Floats a, Floats b, Floats sums) {
    bool is_right = sums.size() == a.size();
    for (std::size_t i = 0; i < a.size() && is_right; ++i) {
        is_right = sums[i] == a[i] + b[i] || std::abs(sums[i] - (a[i] + b[i])) <=
                                                 0x1p-22F * std::abs(a[i] + b[i]) + 0x1p-124F;
    }
    return is_right;
}

bool is_total(Floats numbers, float total) {
    double sum = 0;
    double squares = 0;
    for (const double number : numbers) {
        sum += number;
        squares += number * number;
    }
    return std::abs(total - sum) <= 256 * rounding * (std::abs(sum) + std::sqrt(squares));
}

bool is_scan(Words numbers, Words sums) {
    std::vector<std::uint32_t> expected(numbers.size());
    std::inclusive_scan(numbers.begin(), numbers.end(), expected.begin());
    return std::ranges::equal(sums, expected);
}

bool is_histogram(std::span<const std::uint8_t> bytes, Words counts) {
    std::array<std::uint32_t, 256> expected{};
    for (const std::uint8_t byte : bytes) {
        ++expected[byte];
    }
    return std::ranges::equal(counts, expected);
}

bool is_transpose(Floats matrix, std::uint32_t width, Floats turned) {
    const std::size_t height = matrix.size() / width;
    bool is_right = turned.size() == matrix.size();
    for (std::size_t band = 0; band < height && is_right; band += 16) { // For the CPU's cache.
        for (std::size_t x = 0; x < width; ++x) {
            for (std::size_t y = band; y < std::min(band + 16, height); ++y) {
                is_right &= turned[x * height + y] == matrix[y * width + x];
            }
        }
    }
    return is_right;
}

bool are_neighbour_counts(Floats points, Words counts) {
    const std::size_t count = points.size() / 4;
    for (std::size_t i = 0; i < count; i += 1 + count * count / ((1U << 28U) + 1)) {
        std::size_t surely = 0;
        std::size_t perhaps = 0;
        for (std::size_t j = 0; j < count; ++j) {
            const float x = points[4 * i] - points[4 * j];
            const float y = points[4 * i + 1] - points[4 * j + 1];
            const float z = points[4 * i + 2] - points[4 * j + 2];
            surely += x * x + y * y + z * z < 0.99999F ? 1 : 0;
            perhaps += x * x + y * y + z * z < 1.00001F ? 1 : 0;
        }
        const std::size_t with_itself = counts[i] + std::size_t{1};
        if (with_itself < surely || with_itself > perhaps) {
            return false;
        }
    }
    return true;
}

bool is_product(Floats a, Floats b, Floats c, ProductSize size) {
    Applied x;
    for (const float number : random_floats(size.n, 99)) {
        x.values.push_back(number + std::copysign(1.0, number));
        x.squares.push_back(x.values.back() * x.values.back());
    }
    const Applied expected = times(a, times(b, x));
    const Applied found = times(c, x);
    // Matrix units may round every sum the same way, so their errors need not cancel.
    const double allowed = rounding * (32 + size.k / 4.0);
    bool is_right = found.values.size() == size.m;
    for (std::size_t row = 0; row < size.m && is_right; ++row) {
        const double scale = std::sqrt(expected.squares[row] + found.squares[row]);
        is_right = std::abs(found.values[row] - expected.values[row]) <= allowed * scale &&
                   std::isfinite(scale);
    }
    return is_right;
}

} // namespace vkw
