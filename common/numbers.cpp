#include "common/numbers.hpp"

#include "common/error.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace vkw {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";

// A stray binary file must not send escape codes to the terminal.
std::string printable(std::string_view token) {
    std::string text;
    for (const char letter : token.substr(0, 40)) {
        const auto byte = static_cast<unsigned char>(letter);
        text += byte >= ' ' && byte <= '~' ? std::string{letter} : fmt::format("\\x{:02X}", byte);
    }
    return text;
}

std::vector<float> read_numbers(const std::string& path) {
    const std::string bytes = read_file(path);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw Error{path + " is saved as UTF-16. Save it as UTF-8."};
    }
    const auto text = std::string_view{bytes}.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);

    std::vector<float> numbers;
    for (auto start = text.find_first_not_of(white_space); start != std::string_view::npos;) {
        const auto end = text.find_first_of(white_space, start);
        try {
            numbers.push_back(parse_number(text.substr(start, end - start)));
        } catch (const Error& error) {
            const auto line = 1 + std::ranges::count(text.substr(0, start), '\n');
            throw Error{fmt::format("{}:{}: {}", path, line, error.what())};
        }
        start = text.find_first_not_of(white_space, end);
    }
    return numbers;
}

std::vector<float> in_groups(std::vector<float> numbers, std::size_t size,
                             const std::string& path) {
    if (numbers.size() % size != 0) {
        throw Error{fmt::format("{} must hold numbers in groups of {}, and its last group has {}.",
                                path, size, numbers.size() % size)};
    }
    return numbers;
}

} // namespace

float parse_number(std::string_view token) {
    const bool has_plus = token.starts_with('+') && !token.starts_with("+-");
    const std::string_view digits = token.substr(has_plus ? 1 : 0);
    const char* const last = digits.data() + digits.size();
    float value = 0;
    const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value);
    if (error == std::errc::result_out_of_range && end == last) {
        throw Error{fmt::format("{} is outside the range of a float, 1e-45 to 3.4e38 in size.",
                                printable(token))};
    }
    if (error != std::errc{} || end != last || !std::isfinite(value)) {
        throw Error{fmt::format("\"{}\" is not a number. Write numbers like 12, -0.5 or 1e3, "
                                "with white space between them.",
                                printable(token))};
    }
    return value;
}

std::vector<float> numbers_from_arguments(const Options& options, std::vector<float> fallback) {
    if (options.arguments.empty()) {
        return fallback;
    }
    std::vector<float> numbers(options.arguments.size());
    std::ranges::transform(options.arguments, numbers.begin(), parse_number);
    return numbers;
}

std::vector<float> numbers_from_file(const Options& options, std::size_t index,
                                     std::vector<float> fallback) {
    if (index >= options.arguments.size()) {
        return fallback;
    }
    const std::string& path = options.arguments[index];
    auto numbers = read_numbers(path);
    if (numbers.empty()) {
        throw Error{path + " holds no numbers. It needs at least one."};
    }
    return numbers;
}

std::vector<float> records_from_file(const Options& options, std::size_t index, std::size_t size,
                                     std::vector<float> fallback) {
    return in_groups(numbers_from_file(options, index, std::move(fallback)), size,
                     options.text(index, "the input"));
}

std::vector<float> any_records(const Options& options, std::size_t size) {
    const std::string& path = options.arguments.at(0);
    return in_groups(read_numbers(path), size, path);
}

void print_numbers(std::string_view label, std::span<const float> values) {
    fmt::print("{}", label);
    for (const float value : values) {
        fmt::print(" {}", value);
    }
    fmt::print("\n");
}

} // namespace vkw
