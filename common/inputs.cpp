#include "common/inputs.hpp"

#include "common/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace vkw {
namespace {

constexpr std::uint32_t longest_side = 16'384;

Matrix random_square(std::uint32_t side, std::uint32_t seed) {
    return {side, side, random_floats(std::size_t{side} * side, seed)};
}

Matrix in_rows(std::vector<float> values, std::uint32_t width) {
    if (values.size() % width != 0 || values.size() / width > longest_side) {
        throw Error{fmt::format("{} numbers do not make whole rows of {}, or make over {} of them.",
                                values.size(), width, longest_side)};
    }
    return {width, static_cast<std::uint32_t>(values.size() / width), std::move(values)};
}

std::vector<std::uint32_t> random_wholes(std::size_t count, std::uint32_t most) {
    std::vector<std::uint32_t> wholes = random_words(count);
    for (std::uint32_t& whole : wholes) {
        whole %= most + 1;
    }
    return wholes;
}

std::vector<std::uint32_t> as_wholes(const std::vector<float>& numbers, std::uint32_t most) {
    std::vector<std::uint32_t> wholes;
    for (const float number : numbers) {
        if (number < 0 || number > static_cast<float>(most) || number != std::floor(number)) {
            throw Error{
                fmt::format("number {} of the file is {}. Each must be whole, from 0 to {}.",
                            wholes.size() + 1, number, most)};
        }
        wholes.push_back(static_cast<std::uint32_t>(number));
    }
    return wholes;
}

} // namespace

std::vector<float> floats_or_random(const Options& options, std::size_t count) {
    return options.arguments.empty() ? random_floats(count) : numbers_from_file(options, 0, {});
}

std::vector<std::uint32_t> wholes_or_random(const Options& options, std::size_t count,
                                            std::uint32_t most) {
    return options.arguments.empty() ? random_wholes(count, most)
                                     : as_wholes(numbers_from_file(options, 0, {}), most);
}

std::vector<std::uint32_t> any_wholes_or_random(const Options& options, std::size_t count,
                                                std::uint32_t most) {
    return options.arguments.empty() ? random_wholes(count, most)
                                     : as_wholes(any_records(options, 1), most);
}

std::vector<float> records_or(const Options& options, std::size_t size,
                              const std::function<std::vector<float>()>& make_up) {
    return options.arguments.empty() ? make_up() : any_records(options, size);
}

std::array<std::vector<float>, 2> addends(const Options& options, std::size_t count) {
    if (options.arguments.empty()) {
        return {random_floats(count, 1), random_floats(count, 2)};
    }
    std::array<std::vector<float>, 2> lists;
    for (std::size_t i = 0; const float number : records_from_file(options, 0, 2, {})) {
        lists.at(i++ % 2).push_back(number);
    }
    return lists;
}

Matrix matrix_or_random(const Options& options, std::uint32_t side) {
    return options.arguments.empty()
               ? random_square(side, 1)
               : in_rows(numbers_from_file(options, 0, {}), options.whole(1, 1, 1, longest_side));
}

std::array<Matrix, 2> factors(const Options& options, std::uint32_t side) {
    if (options.arguments.empty()) {
        return {random_square(side, 1), random_square(side, 2)};
    }
    const auto all = numbers_from_file(options, 0, {});
    const std::uint32_t m = options.whole(1, 1, 1, longest_side);
    const std::uint32_t k = options.whole(2, 1, 1, longest_side);
    const std::size_t lines = all.size() / k;
    if (all.size() % k != 0 || lines <= m || lines - m > longest_side) {
        throw Error{
            fmt::format("the file has {} numbers. It needs {} rows of {} for A, and then {} "
                        "rows of one length, from 1 to {}, for B.",
                        all.size(), m, k, k, longest_side)};
    }
    const auto b = all.begin() + std::ptrdiff_t{m} * k;
    return {Matrix{k, m, {all.begin(), b}},
            Matrix{static_cast<std::uint32_t>(lines - m), k, {b, all.end()}}};
}

std::vector<Argument> arguments_for_factors() {
    return {{"FILE", "The numbers of A and then of B, row by row (default: random squares)"},
            {"M", "How many rows A has"},
            {"K", "How many columns A has"}};
}

Matrix resized(const Matrix& matrix, std::uint32_t width, std::uint32_t height) {
    Matrix result{width, height, std::vector<float>(std::size_t{width} * height)};
    for (std::size_t row = 0; row < std::min(height, matrix.height); ++row) {
        std::copy_n(&matrix.values[row * matrix.width], std::min(width, matrix.width),
                    &result.values[row * width]);
    }
    return result;
}

void print_wholes(std::string_view label, Words values) {
    fmt::print("{} {}\n", label, fmt::join(values, " "));
}

} // namespace vkw
