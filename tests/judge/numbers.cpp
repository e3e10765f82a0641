#include "tests/judge/numbers.hpp"

#include "tests/judge/text.hpp"
#include "tests/judge/verdict.hpp"

#include <cmath>
#include <numeric>

namespace judge {
namespace {

// Six significant digits, which is what printf and std::cout give unasked. A NaN is never close.
bool close(double printed, double expected) {
    return std::abs(printed - expected) <= 1e-5 * std::max(1.0, std::abs(expected));
}

std::string pattern_of(const std::vector<std::size_t>& wrong, const Numbers& printed,
                       const Numbers& before) {
    const auto all_wrong = [&](const auto& holds) { return std::ranges::all_of(wrong, holds); };
    const bool is_tail = wrong.front() + wrong.size() == printed.size();
    const bool untouched = before.size() == printed.size() &&
                           all_wrong([&](std::size_t i) { return close(printed[i], before[i]); });
    if (untouched && wrong.size() == printed.size()) {
        return "The numbers are still as they went in: no dispatch changed them before they were "
               "read.";
    }
    if (untouched && is_tail) {
        return fmt::format("The last {} never written. Are there enough workgroups, and does the "
                           "guard let these through?",
                           wrong.size() == 1 ? "one was" : fmt::format("{} were", wrong.size()));
    }
    if (all_wrong([&](std::size_t i) { return std::isnan(printed[i]); })) {
        return "Every wrong value is NaN. An operation gives that where it is not defined, and the "
               "check puts it in memory that nothing has written.";
    }
    if (all_wrong([&](std::size_t i) { return printed[i] == 0; })) {
        return "Every wrong value is 0. Was it never changed from its first value, or did an "
               "integer division round down?";
    }
    return "";
}

} // namespace

Numbers random_numbers(std::size_t count, int limit) {
    Numbers numbers;
    while (numbers.size() < count) {
        const double number = random_between(-4 * limit, 4 * limit) / 4.0;
        if (number != 0 && std::abs(number) != 1) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

Numbers counting(std::size_t count) {
    Numbers numbers(count);
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

Numbers apply(Numbers numbers, const std::function<double(double)>& function) {
    std::ranges::transform(numbers, numbers.begin(), function);
    return numbers;
}

Numbers add_next(const Numbers& numbers) {
    Numbers sums = numbers;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        sums[i] += numbers[(i + 1) % numbers.size()];
    }
    return sums;
}

std::vector<std::string> as_words(const Numbers& numbers) {
    std::vector<std::string> words(numbers.size());
    std::ranges::transform(numbers, words.begin(), [](double n) { return fmt::format("{}", n); });
    return words;
}

std::string as_text(const Numbers& numbers) {
    constexpr std::array separators{" ", "\n", "\t", "  ", "\n\n", " \n"};
    std::string text;
    for (const double number : numbers) {
        text += text.empty() ? "" : separators.at(setup().random() % separators.size());
        text += fmt::to_string(number);
    }
    return numbers.size() % 2 == 0 ? text + '\n' : text;
}

Input file_of(const Numbers& numbers, const std::vector<std::string>& more) {
    Input input{.description = "a file of " + counted(numbers.size(), "number"),
                .arguments{"numbers.txt"},
                .files{{"numbers.txt", as_text(numbers)}}};
    input.arguments.insert(input.arguments.end(), more.begin(), more.end());
    input.description += more.empty() ? "" : ", then " + process::shell_text(more);
    return input;
}

Numbers parse_numbers(const std::string& line, std::string_view label) {
    Numbers numbers;
    for (const std::string& word : words_of(line)) {
        char* end = nullptr;
        numbers.push_back(std::strtod(word.c_str(), &end));
        if (end != word.data() + word.size()) {
            fail(fmt::format("\"{}\" is followed by something that is not a number", label),
                 "The line holds \"{}\". Print only numbers on it, with spaces between them.",
                 excerpt(word, 40));
        }
    }
    return numbers;
}

std::size_t count_matches(const Numbers& printed, const Numbers& expected) {
    std::size_t matches = 0;
    for (std::size_t i = 0; i < std::min(printed.size(), expected.size()); ++i) {
        matches += close(printed[i], expected[i]) ? 1U : 0U;
    }
    return matches;
}

std::string describe_difference(const Numbers& printed, const Numbers& expected,
                                const Numbers& before) {
    if (printed.size() != expected.size()) {
        return fmt::format("The line has {}, and should have {}.",
                           counted(printed.size(), "number"), expected.size());
    }
    std::vector<std::size_t> wrong;
    for (std::size_t i = 0; i < printed.size(); ++i) {
        if (!close(printed[i], expected[i])) {
            wrong.push_back(i);
        }
    }
    std::string text =
        fmt::format("{} of {} {}.\n  {:>7} {:>14} {:>14}", wrong.size(), printed.size(),
                    wrong.size() == 1 ? "differs" : "differ", "index", "expected", "printed");
    const std::size_t first = wrong.front() - std::min<std::size_t>(wrong.front(), 1);
    for (std::size_t i = first; i < std::min(first + 4, printed.size()); ++i) {
        text += fmt::format("\n  {:>7} {:>14.9g} {:>14.9g}{}", i, expected[i], printed[i],
                            close(printed[i], expected[i]) ? "" : "  ✗");
    }
    return text + '\n' + pattern_of(wrong, printed, before);
}

void require_numbers(const Run& run, std::string_view label, const Numbers& expected,
                     const Numbers& before) {
    const Numbers printed = parse_numbers(run.line(label), label);
    if (!std::ranges::equal(printed, expected, close)) {
        fail(fmt::format("wrong numbers after \"{}\"", label), "{}",
             describe_difference(printed, expected, before));
    }
}

} // namespace judge
