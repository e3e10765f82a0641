#include "tests/judge/speed.hpp"
#include "tools/inspector/switches.hpp"

#include <fmt/ranges.h>

#include <cmath>

using namespace judge;

namespace {

constexpr double ticks_a_millisecond = 1e6 / inspector::strict_tick_period;

// Each dispatch takes so many milliseconds, and the last goes for all that follow.
Input on_a_clock(Input input, const Numbers& milliseconds) {
    const Numbers ticks =
        judge::apply(milliseconds, [](double each) { return each * ticks_a_millisecond; });
    input.environment[inspector::clock_variable] = fmt::format("{:.0f}", fmt::join(ticks, " "));
    input.description +=
        fmt::format(", on a made-up clock by which the dispatches take {} ms, and so on",
                    fmt::join(milliseconds, ", "));
    return input;
}

std::string_view likely_cause(double printed, double expected) {
    const auto is = [&](double value) { return std::abs(printed - value) <= 1e-3 * value; };
    if (is(expected / inspector::strict_tick_period)) {
        return "That is what comes of taking a tick for a nanosecond. Multiply by timestampPeriod.";
    }
    if (std::abs(printed) > 1e6 * expected || printed < 0) {
        return "The clock wrapped round between the two stamps. Keep only the valid bits of their "
               "difference, and turn nanoseconds into milliseconds.";
    }
    return printed == 0 ? "Is the dispatch between two stamps, and does the second wait for it?"
                        : "Is that in milliseconds, and for one dispatch?";
}

Run require_time(const Input& input, double expected, std::string_view advice = {}) {
    Run result = run(input);
    const Numbers printed = parse_numbers(result.line("gpu:"), "gpu:");
    require(printed.size() == 1, "the time is wrong", "One number should follow \"gpu:\".");
    require(!result.calls().empty() && std::abs(printed[0] - expected) <= 1e-3 * expected,
            "the time is wrong", "It should be {} ms, and is {}. {}", expected, printed[0],
            advice.empty() ? likely_cause(printed[0], expected) : advice);
    return result;
}

double usual_time() {
    return random_between(11, 90);
}

// Frames of up to so many ticks, on a clock that is soon to wrap round.
void require_recording(int bits, int picoseconds, uint64_t longest_frame) {
    const uint64_t mask = UINT64_MAX >> (64 - bits);
    std::vector<std::string> words{std::to_string(bits), std::to_string(picoseconds)};
    Numbers seconds;
    for (uint64_t ticks = 0; seconds.size() < 8;
         ticks += longest_frame / 1000 * static_cast<uint64_t>(random_between(400, 999))) {
        words.push_back(std::to_string((mask - 2 * longest_frame + ticks) & mask));
        seconds.push_back(static_cast<double>(ticks) * picoseconds / 1e12);
    }
    Input input = arguments(words);
    input.description = fmt::format("8 stamps of a clock with {} bits, and a period of {} ns", bits,
                                    picoseconds / 1000.0);
    const Run result = run_unjudged(input);
    require_ordinary_ending(result);
    require_exit_status_0(result);
    require_numbers(result, "out:", seconds);
}

// Each dispatch has its turn at being slow, while the one before is quick. Only a median ignores both.
void require_median(const Input& input) {
    const double usual = usual_time();
    const std::size_t count =
        dispatches_of(require_time(on_a_clock(input, {usual}), usual).calls()).size();
    require(count >= 6, "there are too few samples",
            "The program dispatched {}. It should warm up, and then take at least five.",
            counted(count, "time"));
    std::vector<Input> inputs;
    for (std::size_t slow = 1; slow < count; slow += 1 + count / 16) {
        Numbers times(slow + 2, usual);
        times[slow - 1] = slow > 2 ? usual / 2 : usual;
        times[0] = 50 * usual;
        times[slow] = 20 * usual;
        prepare_run(inputs.emplace_back(on_a_clock(input, times)));
    }
    for (const Input& each : inputs) {
        require_time(each, usual,
                     "The first run and a stray slow or quick one should not count. Take the "
                     "middle of the sorted samples.");
    }
}

} // namespace

TEST_CASE("22_timestamps") {
    require_jobs(jobs_of({37, 1, 515}, adding));
    require_median(adding(5).input);
}

TEST_CASE("22_query_pool") {
    for (const double time : {usual_time(), usual_time() + 100}) {
        require_time(on_a_clock(arguments({}), {time}), time);
    }
}

TEST_CASE("22_ticks") {
    require_recording(36, 1000, uint64_t{1} << 36);
    require_recording(36, 52'083, 1'000'000'000);
    require_recording(48, 833, uint64_t{1} << 47);
    require_recording(64, 1'000'000, 7'001'000);
}

TEST_CASE("22_no_reset") {
    const double second = usual_time();
    require_time(on_a_clock(arguments({}), {500, second}), second,
                 "It should be the time of the second dispatch.");
}

TEST_CASE("22_median") {
    require_median(arguments({}));
}
