#include "tests/judge/computation.hpp"

#include "tests/judge/text.hpp"
#include "tests/judge/timeline.hpp"
#include "tests/judge/verdict.hpp"
#include "tools/inspector/switches.hpp"

#include <cmath>

namespace judge {
namespace {

constexpr const char* not_the_gpu = "the GPU did not do the work";

// Long enough that a run of numbers is not found in memory by chance, and short enough to log.
constexpr std::size_t size_for_contents = 37;

Input with_contents(Input input, std::size_t size) {
    if (size >= size_for_contents && size <= 8 * size_for_contents) {
        input.environment[inspector::log_contents_variable] = "1";
    }
    return input;
}

Input when_idle(const Job& job, const char* drop_variable) {
    Input input = with_contents(job.input, job.expected.size());
    input.environment[drop_variable] = "1";
    return input;
}

bool is_tried_further(std::size_t size) {
    return tries_the_frame() && (size == size_for_contents || size == awkward_sizes.back());
}

Numbers leniently_parsed(const std::string& line) {
    Numbers printed;
    for (const std::string& word : words_of(line)) {
        printed.push_back(std::strtod(word.c_str(), nullptr));
    }
    return printed;
}

} // namespace

Job map_file(std::size_t size, const std::function<double(double)>& function,
             const std::vector<std::string>& more_arguments) {
    const Numbers numbers = random_numbers(size);
    return {file_of(numbers, more_arguments), judge::apply(numbers, function), numbers};
}

Job transform_file(const Numbers& numbers, const std::function<Numbers(const Numbers&)>& function,
                   const std::vector<std::string>& more_arguments) {
    return {file_of(numbers, more_arguments), function(numbers), numbers};
}

Job with_file_last(Job job) {
    auto& words = job.input.arguments;
    std::rotate(words.begin(), words.begin() + 1, words.end());
    job.input.description =
        fmt::format("{}, then a file of {}", process::shell_text({words.begin(), words.end() - 1}),
                    counted(job.before.size(), "number"));
    return job;
}

Run require_wrong_when_idle(const Job& job, const char* drop_variable) {
    Run idle = run_unjudged(when_idle(job, drop_variable));
    for (const std::string& line : idle.lines(job.label)) {
        const Numbers printed = leniently_parsed(line);
        // What should not change is right anyway, and a few more may be right by chance.
        Numbers changed = job.expected;
        for (std::size_t i = 0; i < changed.size() && job.before.size() == changed.size(); ++i) {
            changed[i] = changed[i] == job.before[i] ? NAN : changed[i];
        }
        const auto all = static_cast<std::size_t>(
            std::ranges::count_if(changed, [](double x) { return !std::isnan(x); }));
        const std::size_t right = count_matches(printed, changed);
        require(right * 4 <= all, not_the_gpu,
                "The check ran the program again with every dispatch dropped, and {} of the {} "
                "results were still right. So they come from the CPU. Compute them in the shader, "
                "and print what the buffer holds afterwards.",
                right, all);
    }
    return idle;
}

void require_gpu_did_the_work(const Job& job) {
    const Objects objects{
        require_wrong_when_idle(job, inspector::drop_dispatches_variable).calls()};
    require(objects.places_of(job.expected).empty() && objects.places_of(job.half_way).empty(),
            not_the_gpu,
            "The check ran the program again with every dispatch dropped, and a buffer held the "
            "answer, or a step towards it. So the CPU did that arithmetic. Give the shader the "
            "inputs as they are.");
}

Job on_a_slow_gpu(Job job) {
    job.input.environment[inspector::slow_variable] = "waits";
    job.input.description += ", on a GPU that is slow to finish";
    return job;
}

void require_time_outs_heeded(const Job& job) {
    const Run slow = run_unjudged(on_a_slow_gpu(job).input);
    if (slow.lines(job.label).empty() || slow.findings.empty()) {
        return;
    }
    fail("a time-out was taken for success",
         "The check made one wait return VK_TIMEOUT, as it would on a busy GPU, and the program "
         "went on as if the work were done. Wait again, or give up.\n{}",
         describe(slow.findings));
}

void prepare_job(const Job& job) {
    prepare_run(with_contents(job.input, job.expected.size()));
}

void prepare_trials(const Job& job) {
    start_early(when_idle(job, inspector::drop_dispatches_variable));
    start_early(on_a_slow_gpu(job).input);
}

Job coming(Job job) {
    start_early(with_contents(job.input, job.expected.size()));
    return job;
}

Job to_be_counted(Job job) {
    job.input.is_counted = true;
    return coming(std::move(job));
}

void require_budget(std::size_t spent, std::size_t budget, std::string_view what,
                    std::string_view advice) {
    require(spent <= budget, fmt::format("right answer, but over the budget of {}", what),
            "For this input the shader makes {}, and the budget is {}. {}", spent, budget, advice);
}

void require_shared_out(const Json& counts, std::size_t reads, std::string_view advice) {
    require_budget(counts["global_reads"]["most_in_an_invocation"], reads,
                   "reads by one invocation", advice);
}

Run require_result(const Job& job) {
    Run result = run(with_contents(job.input, job.expected.size()), [&](const Run& lucky) {
        const auto lines = lucky.lines(job.label);
        return lines.size() == 1 &&
               count_matches(leniently_parsed(lines[0]), job.expected) == job.expected.size();
    });
    require_numbers(result, job.label, job.expected, job.before);
    require(!setup().has_inspector || !batches_of(result.calls()).empty(), not_the_gpu,
            "The answer is right, but no dispatch was ever submitted.");
    return result;
}

void require_computation(const std::function<Job(std::size_t size)>& make_job,
                         const std::function<void(const Run&, const Job&)>& more,
                         const std::vector<Job>& openers) {
    std::ranges::for_each(openers, prepare_job);
    const std::mt19937 before = setup().random;
    std::vector<Job> jobs;
    for (const std::size_t size : awkward_sizes) {
        prepare_job(jobs.emplace_back(make_job(size)));
        if (is_tried_further(size)) {
            prepare_trials(jobs.back());
        }
    }
    std::ranges::for_each(openers, require_result);
    if (more) { // Each job is made again in its turn, since `more` may look at what that leaves.
        setup().random = before;
    }
    for (std::size_t i = 0; const std::size_t size : awkward_sizes) {
        const Job job = more ? make_job(size) : std::move(jobs[i++]);
        const Run result = require_result(job);
        if (more) {
            more(result, job);
        }
        if (is_tried_further(size)) {
            require_gpu_did_the_work(job);
            require_time_outs_heeded(job);
        }
    }
}

void require_grid_computation(const std::function<double(double value, std::size_t x, std::size_t y,
                                                         std::size_t width)>& cell,
                              const MoreOfAGrid& more,
                              const std::vector<std::string>& more_arguments) {
    const auto transform = [&](Numbers numbers, std::size_t width) {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            numbers[i] = cell(numbers[i], i % width, i / width, width);
        }
        return numbers;
    };
    require_grid_transform(transform, more, more_arguments);
}

void require_grid_transform(
    const std::function<Numbers(const Numbers&, std::size_t width)>& transform,
    const MoreOfAGrid& more, const std::vector<std::string>& more_arguments) {
    constexpr std::array<std::pair<std::size_t, std::size_t>, 7> sizes{
        {{10, 3}, {1, 1}, {37, 1}, {1, 37}, {32, 32}, {33, 31}, {251, 131}}};
    std::vector<Job> jobs;
    for (const auto& [width, height] : sizes) {
        const Numbers numbers = random_numbers(width * height);
        std::vector<std::string> words{std::to_string(width)};
        words.insert(words.end(), more_arguments.begin(), more_arguments.end());
        Job job{file_of(numbers, words), transform(numbers, width), numbers};
        prepare_job(job);
        if (tries_the_frame() && height == size_for_contents) {
            start_early(when_idle(job, inspector::drop_dispatches_variable));
        }
        jobs.push_back(std::move(job));
    }
    for (std::size_t i = 0; const auto& [width, height] : sizes) {
        const Job& job = jobs[i++];
        const Run result = require_result(job);
        if (more) {
            more(result, width, height);
        }
        if (tries_the_frame() && height == size_for_contents) {
            require_gpu_did_the_work(job);
        }
    }
}

} // namespace judge
