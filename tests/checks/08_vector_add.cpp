#include "tests/judge/judge.hpp"

using namespace judge;

namespace {

// Computes scale * a + b from two files.
Job two_files(std::size_t size, double scale = 1) {
    const Numbers a = random_numbers(size);
    const Numbers b = random_numbers(size);
    Job job{.input{.description = "two files of " + counted(size, "number"),
                   .arguments{"a.txt", "b.txt"},
                   .files{{"a.txt", as_text(a)}, {"b.txt", as_text(b)}}},
            .before = a};
    for (std::size_t i = 0; i < size; ++i) {
        job.expected.push_back(scale * a[i] + b[i]);
    }
    return job;
}

void require_sums() {
    require_computation([](std::size_t size) { return two_files(size); });
}

std::string refusal_of(Input input, std::string description) {
    input.description = std::move(description);
    const Run result = run_refused(input);
    require(result.lines("out:").empty(), "bad input was accepted",
            "The program printed sums for it.");
    return result.outcome.err + result.outcome.out;
}

void require_unequal_lengths_refused(const std::string& shorter) {
    Input input = two_files(9).input;
    input.files[shorter] = as_text(random_numbers(7));
    const std::string message = refusal_of(input, "9 numbers in one file, and 7 in " + shorter);
    require(contains(message, "a.txt") || contains(message, "b.txt"), "the message names no file",
            "The files are of unequal length, and the program said:{}", quotation(message));
}

// With one number a line, the line and the token's position agree. A byte offset will do too.
void require_token_refused(const std::string& file, const std::string& token) {
    Input input = two_files(60).input;
    auto words = as_words(random_numbers(60));
    const auto place = static_cast<std::size_t>(random_between(20, 55));
    words[place - 1] = token;
    std::string& text = input.files[file] = "";
    for (const std::string& word : words) {
        text += word + '\n';
    }
    const std::size_t byte = text.find('\n' + token + '\n') + 1;
    const std::string message =
        refusal_of(input, fmt::format("\"{}\" on line {} of {}", token, place, file));

    std::string digits = message;
    erase_all(digits, setup().scratch.string()); // Its name has digits of its own.
    std::ranges::replace_if(
        digits, [](char c) { return c < '0' || c > '9'; }, ' ');
    const auto is_the_place = [&](const std::string& number) {
        return std::ranges::any_of(
            std::array{place, place - 1, byte, byte + 1},
            [&](std::size_t each) { return number == std::to_string(each); });
    };
    require(contains(message, file) && std::ranges::any_of(words_of(digits), is_the_place),
            "the message does not give the file and the place",
            "It should name {}, and the line or the number's position. The program said:{}", file,
            quotation(message));
}

} // namespace

TEST_CASE("08_vector_add") {
    require_result({arguments({}), Numbers(16, 15)});
    require_sums();
    require_unequal_lengths_refused("a.txt");
    require_unequal_lengths_refused("b.txt");
    require_token_refused("b.txt", "seven");
    require_token_refused("a.txt", "7up");
}

TEST_CASE("08_tear_down") {
    require_sums();
}

TEST_CASE("08_destroyed_early") {
    const auto require_cpu_free = [](const Run& run, const Job&) {
        const Submission batch = batches_of(run.calls()).front();
        const auto meanwhile = std::span{run.calls()}
                                   .first(std::min(batch.finished, run.calls().size()))
                                   .subspan(batch.submitted);
        require(std::ranges::any_of(
                    meanwhile, [](const Json& call) { return call["call"] == "vkCreateBuffer"; }),
                "the CPU waits before it does its other work",
                "A wait inside start_sum is safe, but then the CPU is not free while the GPU adds. "
                "Keep what the GPU uses alive until the wait in main.");
    };
    require_computation([](std::size_t size) { return two_files(size); }, require_cpu_free);
}

TEST_CASE("08_saxpy") {
    require_computation([](std::size_t size) {
        const double a = random_numbers(1, 8)[0];
        Job job = two_files(size, a);
        job.half_way = judge::apply(job.before, [&](double x) { return a * x; });
        job.input.arguments.insert(job.input.arguments.begin(), fmt::format("{}", a));
        job.input.description = fmt::format("a = {}, and {}", a, job.input.description);
        return job;
    });
}

TEST_CASE("08_assumed_zero") {
    require_computation([](std::size_t size) {
        return transform_file(random_numbers(size), [](const Numbers& numbers) {
            Numbers sums = add_next(numbers);
            for (std::size_t i = 0; i < sums.size(); ++i) {
                sums[i] += numbers[(i + 2) % numbers.size()];
            }
            return sums;
        });
    });
}
