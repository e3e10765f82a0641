#include "tests/judge/judge.hpp"

#include <fmt/ranges.h>

#include <cmath>

using namespace judge;

namespace {

void require_portable_size(const Run& run) {
    for (const Json& layout : run.calls("vkCreatePipelineLayout")) {
        for (const uint32_t end : layout["push_ends"]) {
            require(end <= 128, "too many bytes of push constants",
                    "A range ends at byte {}. This device allows that, but Vulkan 1.3 promises "
                    "only 128 (maxPushConstantsSize).",
                    end);
        }
    }
}

void require_pushed(const Step& dispatch, double number) {
    require(dispatch.shader->reads_push_constants && dispatch.was_pushed(number),
            "a value did not reach the shader as a push constant",
            "The dispatch that needs {} should find it, as a float, in its push-constant block.",
            number);
}

// One dispatch for each of the numbers, in their order.
void require_each_pushed(const Run& run, const Numbers& numbers, const char* noun) {
    require_portable_size(run);
    const auto dispatches = dispatches_of(run.calls());
    require(dispatches.size() == numbers.size() && batches_of(run.calls()).size() == 1,
            fmt::format("there is not one dispatch for each {}", noun),
            "There should be {} in one submission, and there were {} in {}.", numbers.size(),
            dispatches.size(), batches_of(run.calls()).size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        require_pushed(dispatches[i], numbers[i]);
    }
}

void require_line() {
    Numbers line;
    const auto make_job = [&](std::size_t size) {
        line = random_numbers(2, 9);
        return map_file(
            size, [&](double x) { return line[0] * x + line[1]; }, as_words(line));
    };
    require_computation(make_job, [&](const Run& run, const Job&) {
        require_portable_size(run);
        for (const double number : line) {
            require_pushed(dispatches_of(run.calls()).at(0), number);
        }
    });
}

} // namespace

TEST_CASE("12_push_constants") {
    require_result({arguments({}), {0.9996, 0.0004, 0.0004, 1, -0.0004, 1.0004, 0.0004, 1}});
    Numbers times;
    const auto move = [&](Numbers numbers) {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            for (const double seconds : times) {
                numbers[i] += seconds * std::array{-0.0001, 0.0001, 0.0001, 0.0}.at(i % 4);
            }
        }
        return numbers;
    };
    const auto make_job = [&](std::size_t texels) {
        times = judge::apply(random_numbers(static_cast<std::size_t>(random_between(2, 6)), 99),
                             [](double x) { return 2 + std::abs(x); });
        times.insert(times.begin() + 1, {-1.5, 0});
        return with_file_last(transform_file(random_numbers(4 * texels, 2), move,
                                             {fmt::format("{}", fmt::join(times, ","))}));
    };
    require_computation(
        make_job, [&](const Run& run, const Job&) { require_each_pushed(run, times, "time"); });
}

TEST_CASE("12_push") {
    require_line();
}

TEST_CASE("12_second_member") {
    require_line();
}

TEST_CASE("12_too_big") {
    double step = 0;
    const auto grade = [&](double x) { return std::clamp(std::ceil(x / step) - 1, 0.0, 12.0); };
    const auto make_job = [&](std::size_t size) {
        step = random_between(40, 80);
        return map_file(size, grade, as_words({step}));
    };
    require_computation(make_job, [&](const Run& run, const Job&) {
        require_portable_size(run);
        for (const double times : counting(12)) {
            require_pushed(dispatches_of(run.calls()).at(0), times * step);
        }
    });
}

TEST_CASE("12_horner") {
    Numbers coefficients;
    const auto evaluate = [&](double x) {
        double result = 0;
        for (const double coefficient : coefficients) {
            result = result * x + coefficient;
        }
        return result;
    };
    const auto make_job = [&](std::size_t size) {
        coefficients =
            random_numbers(size == 1 ? 1 : static_cast<std::size_t>(random_between(3, 5)), 9);
        if (size % 2 == 1 && size > 1) {
            coefficients[1] = 0; // It still takes a step.
        }
        const Numbers xs = random_numbers(size, 3); // Small enough for every step to be exact.
        return Job{file_of(xs, as_words(coefficients)), judge::apply(xs, evaluate)};
    };
    require_computation(make_job, [&](const Run& run, const Job&) {
        require_each_pushed(run, coefficients, "coefficient");
    });
}
