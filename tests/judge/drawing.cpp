#include "tests/judge/drawing.hpp"

#include "tests/judge/verdict.hpp"
#include "tools/inspector/switches.hpp"

#include <cmath>

namespace judge {
namespace {

constexpr double widest_dot = 8; // Its radius, in pixels.
constexpr int bright = 96;
constexpr int dark = 48;

// Rounding adds up over many steps, but a wrong rule is out by far more.
constexpr double tolerance = 2e-3;

std::optional<std::string> fault_in_state(const Run& run, const Numbers& expected) {
    const auto lines = run.lines("out:");
    if (lines.size() != 1) {
        return "It should print one line that starts with \"out:\".";
    }
    Numbers printed = parse_numbers(lines[0], "out:");
    if (printed.size() != expected.size()) {
        return describe_difference(printed, expected, {});
    }
    for (std::size_t i = 0; i < printed.size(); ++i) {
        const bool is_close =
            std::abs(printed[i] - expected[i]) <= tolerance * std::max(1.0, std::abs(expected[i]));
        printed[i] = is_close ? expected[i] : printed[i];
    }
    if (printed == expected) {
        return std::nullopt;
    }
    return fmt::format("A number may be out by {}, or by that share if it is above 1. {}",
                       tolerance, describe_difference(printed, expected, {}));
}

std::optional<std::pair<std::string, std::string>> fault_in(const Run& run,
                                                            const Outcome& outcome) {
    if (const auto fault =
            outcome.state.empty() ? std::nullopt : fault_in_state(run, outcome.state)) {
        return {{"wrong numbers after \"out:\"", *fault}};
    }
    if (const auto fault =
            outcome.dots.empty() ? std::nullopt : fault_in_dots(run, outcome.film, outcome.dots)) {
        return {{"the last frame is wrong", *fault}};
    }
    return std::nullopt;
}

} // namespace

Input filmed(Input input, Film film) {
    const auto [width, height, depth] = film.extent;
    input.files["out.png"] = "";
    input.arguments.insert(input.arguments.end(),
                           {"--frames", std::to_string(film.frames), "--output", "out.png",
                            "--width", std::to_string(width), "--height", std::to_string(height)});
    input.description +=
        fmt::format(", for {} of {} x {}", counted(static_cast<std::size_t>(film.frames), "frame"),
                    width, height);
    return input;
}

double random_real(double low, double high) {
    return random_between(static_cast<int>(low * 1024), static_cast<int>(high * 1024)) / 1024.0;
}

std::optional<std::string> fault_in_dots(const Run& run, Film film,
                                         const std::vector<Place>& places) {
    const auto [picture, lack] = picture_written_by(run);
    const auto [width, height, depth] = picture.extent;
    if (!lack.empty() || width != film.extent.width || height != film.extent.height) {
        return lack.empty() ? fmt::format("It is {} x {}.", width, height) : lack;
    }
    std::vector<bool> is_lit(places.size());
    std::optional<std::string> stray;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        const int light = std::ranges::max(std::span{picture.pixels[i]}.first(3));
        if (light <= dark) {
            continue;
        }
        const std::size_t row = i / width;
        double nearest = INFINITY;
        for (std::size_t dot = 0; dot < places.size(); ++dot) {
            const double away = std::hypot(static_cast<double>(i % width) + 0.5 - places[dot][0],
                                           static_cast<double>(row) + 0.5 - places[dot][1]);
            nearest = std::min(nearest, away);
            is_lit[dot] = is_lit[dot] || (away <= 1.5 && light >= bright);
        }
        if (nearest > widest_dot && !stray) {
            stray =
                fmt::format("Pixel ({}, {}) is bright, and no dot belongs within {} pixels of it.",
                            i % width, row, widest_dot);
        }
    }
    for (std::size_t dot = 0; dot < places.size(); ++dot) {
        const auto [x, y] = places[dot];
        if (!is_lit[dot] && std::min({x, y, width - x, height - y}) >= 1) {
            return fmt::format(
                "Dot {} of {} belongs at pixel ({:.0f}, {:.0f}), and it is dark there.", dot,
                places.size(), x, y);
        }
    }
    return stray;
}

void require_outcomes(const std::vector<Outcome>& outcomes,
                      const std::function<void(const Run&)>& more) {
    Input idle = filmed(outcomes.back().input, outcomes.back().film);
    idle.environment[inspector::drop_dispatches_variable] = "1";
    for (const Outcome& outcome : outcomes) {
        prepare_run(filmed(outcome.input, outcome.film));
    }
    if (tries_the_frame()) {
        start_early(idle);
    }
    for (const Outcome& outcome : outcomes) {
        const Run result = run(filmed(outcome.input, outcome.film),
                               [&](const Run& lucky) { return !fault_in(lucky, outcome); });
        if (const auto fault = fault_in(result, outcome)) {
            fail(fault->first, "{}", fault->second);
        }
        if (more) {
            more(result);
        }
    }
    require(!tries_the_frame() || fault_in(run_unjudged(idle), outcomes.back()).has_value(),
            "the GPU did not do the work",
            "The check ran the program again with every dispatch dropped, and the result was still "
            "right. Move things in the compute shader, and nowhere else.");
}

} // namespace judge
