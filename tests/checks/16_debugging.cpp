#include "tests/judge/judge.hpp"
#include "tools/inspector/switches.hpp"

#include <cmath>
#include <regex>

using namespace judge;

namespace {

// Whether a line has each of these among its numbers, whatever its words.
bool mentions(const std::string& line, const Numbers& wanted) {
    static const std::regex number{R"(-?\d+(\.\d+)?(e[-+]?\d+)?)"};
    const std::string text = excerpt(line, 400);
    Numbers found;
    for (std::sregex_iterator next{text.begin(), text.end(), number}, end; next != end; ++next) {
        found.push_back(std::strtod(next->str().c_str(), nullptr));
    }
    return std::ranges::all_of(wanted, [&](double each) {
        return std::ranges::any_of(found, [&](double x) { return std::abs(x - each) < 0.01; });
    });
}

void require_name(const Run& run, const Access& access, const std::string& wanted) {
    std::string name;
    for (const Json& call : run.calls("vkSetDebugUtilsObjectNameEXT")) {
        name = call["buffer"] == access.range.buffer ? call["name"].get<std::string>() : name;
    }
    require(name == wanted, "a buffer does not have its name",
            "The one at {} should be called \"{}\", and {}.", access.place, wanted,
            name.empty() ? "has no name" : "is called \"" + excerpt(name) + '"');
}

// What the first dispatch does at one binding.
Access access_at(const Run& run, int binding) {
    const std::string place = fmt::format("binding {}", binding);
    const auto accesses = dispatches_of(run.calls()).at(0).accesses;
    const auto found = std::ranges::find_if(
        accesses, [&](const Access& access) { return access.place.starts_with(place); });
    require(found != accesses.end(), "the shader does not use its buffer", "It should use {}.",
            place);
    return *found;
}

} // namespace

TEST_CASE("16_debugging") {
    std::size_t watched = 0;
    const auto make_job = [&](std::size_t size) {
        watched = static_cast<std::size_t>(
            random_between(static_cast<int>(size / 2), static_cast<int>(size - 1)));
        const Numbers celsius = random_numbers(size, 99);
        const auto convert = [](const Numbers& all) {
            return judge::apply(all, [](double c) { return c * 1.8 + 32; });
        };
        return with_file_last(transform_file(celsius, convert, {std::to_string(watched)}));
    };
    require_computation(make_job, [&](const Run& run, const Job& job) {
        const std::string line = run.line("shader:");
        require(mentions(line, {static_cast<double>(watched), job.before[watched],
                                job.expected[watched]}),
                "the shader's line does not have the right numbers",
                "It should hold the numbers {}, {} and {:g}, to two decimal places, and it is:{}",
                watched, job.before[watched], job.expected[watched], quotation(line));
        require_name(run, access_at(run, 0), "temperatures");
    });
    Input idle = make_job(37).input;
    idle.environment[inspector::drop_dispatches_variable] = "1";
    require(run_unjudged(idle).lines("shader:").empty(), "the line does not come from the shader",
            "The check ran the program again with every dispatch dropped, and the line was still "
            "printed. Print it with debugPrintfEXT.");
}

TEST_CASE("16_name_objects") {
    require_computation(
        [](std::size_t size) { return map_file(size, [](double x) { return x * x; }); },
        [](const Run& run, const Job&) {
            require_name(run, access_at(run, 0), "numbers");
            require_name(run, access_at(run, 1), "squares");
            const auto names_it = [](const Json& call) {
                return call["type"] == VK_OBJECT_TYPE_PIPELINE && call["name"] == "square";
            };
            require(std::ranges::any_of(run.calls("vkSetDebugUtilsObjectNameEXT"), names_it),
                    "the pipeline does not have its name", "It should be called \"square\".");
        });
}

TEST_CASE("16_report") {
    const auto make_job = [](std::size_t size) {
        Numbers numbers = judge::apply(random_numbers(size), [](double x) { return std::abs(x); });
        numbers[0] = 0;
        // Few, since the layer keeps only about a kilobyte of lines.
        for (const int i : {random_between(size > 1 ? 1 : 0, static_cast<int>(size - 1)),
                            static_cast<int>(size - 1)}) {
            numbers[static_cast<std::size_t>(i)] =
                size == 65 ? -0.25 : -random_between(2, 999) - 0.5;
        }
        Job job{file_of(numbers),
                judge::apply(numbers, [](double x) { return std::sqrt(std::max(x, 0.0)); }),
                numbers};
        job.input.environment["VKW_PRINTF"] = "1";
        return job;
    };
    require_computation(make_job, [](const Run& run, const Job& job) {
        const auto lines = run.lines("shader:");
        const auto negatives = static_cast<std::size_t>(
            std::ranges::count_if(job.before, [](double x) { return x < 0; }));
        require(lines.size() == negatives, "the shader printed the wrong number of lines",
                "The input has {}, and the shader printed {}.",
                counted(negatives, "negative number"), counted(lines.size(), "line"));
        for (std::size_t i = 0; i < job.before.size(); ++i) {
            const auto reports_it = [&](const std::string& line) {
                return mentions(line, {static_cast<double>(i), job.before[i]});
            };
            if (job.before[i] < 0 && std::ranges::none_of(lines, reports_it)) {
                fail("no line reports a negative number",
                     "Element {} is {}, and no line holds both of those. One of the lines is:{}", i,
                     job.before[i], quotation(lines[0]));
            }
        }
    });
}

TEST_CASE("16_below_zero") {
    require_computation([](std::size_t size) {
        return transform_file(random_numbers(size), [](Numbers numbers) {
            const std::size_t middle = numbers.size() / 2;
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                numbers[i] += static_cast<double>(std::max(i, middle) - std::min(i, middle));
            }
            return numbers;
        });
    });
}

TEST_CASE("16_vanishing_factor") {
    for (const int factor : {random_between(2, 9), random_between(11, 99)}) {
        require_grid_computation(
            [&](double value, std::size_t, std::size_t, std::size_t) { return factor * value; }, {},
            {std::to_string(factor)});
    }
}

TEST_CASE("16_discarded_read") {
    require_computation([](std::size_t size) {
        return transform_file(random_numbers(size), [](Numbers numbers) {
            for (std::size_t i = numbers.size(); i-- > 1;) {
                numbers[i] += numbers[i - 1];
            }
            return numbers;
        });
    });
}

TEST_CASE("16_which_buffer") {
    require_computation(
        [](std::size_t size) { return map_file(size, [](double x) { return 2 * x; }); },
        [](const Run& run, const Job&) {
            int flags = 0;
            for (const Json& buffer : run.calls("vkCreateBuffer")) {
                flags += std::popcount(buffer["usage"].get<uint32_t>());
            }
            require(flags <= 6, "a buffer has a usage that it does not need",
                    "The buffers have {} usage flags between them, and 6 will do. That silences "
                    "the finding without reading it.",
                    flags);
        });
}
