// What is asked of a program that computes: the right numbers, from the GPU, and not by luck.
#pragma once

#include "tests/judge/numbers.hpp"

namespace judge {

// A computation, and what it should print after its label.
struct Job {
    Input input;
    Numbers expected;
    Numbers before;   // What an in-place buffer starts with, to recognise untouched values.
    Numbers half_way; // A step towards the answer that the CPU must not take for the shader.
    std::string label = "out:";
};

// A job that reads one file of numbers and applies `function` to each.
Job map_file(std::size_t size, const std::function<double(double)>& function,
             const std::vector<std::string>& more_arguments = {});

// A job that reads one file of numbers, and makes its answer from all of them.
Job transform_file(const Numbers& numbers, const std::function<Numbers(const Numbers&)>& function,
                   const std::vector<std::string>& more_arguments = {});

// The same job with its file last among the arguments.
Job with_file_last(Job job);

// The same job, with the first wait that has a time-out running out.
Job on_a_slow_gpu(Job job);

// Giving up is allowed, and may well leave work in flight. Printing results as well is not.
void require_time_outs_heeded(const Job& job);

// Lets require_result() find its work on this job done, or at least begun.
void prepare_job(const Job& job);

// The same for require_gpu_did_the_work() and require_time_outs_heeded().
void prepare_trials(const Job& job);

// Starts the run of a job that will be required after others.
Job coming(Job job);

// The same, and the run has counts of the shaders' accesses.
Job to_be_counted(Job job);

// The output is right, and it reached the CPU by rule and not by luck.
Run require_result(const Job& job);

// `what` is a plural, such as "transactions".
void require_budget(std::size_t spent, std::size_t budget, std::string_view what,
                    std::string_view advice);

// A lone invocation needs no atomics or barriers, and keeps most budgets. So none may read more.
void require_shared_out(const Json& counts, std::size_t reads,
                        std::string_view advice = "Share the numbers out among the invocations.");

// With every dispatch dropped, the answer is neither printed nor in a buffer.
void require_gpu_did_the_work(const Job& job);

// Its first half, with the dispatches that this switch of the inspector drops.
Run require_wrong_when_idle(const Job& job, const char* drop_variable);

// The right result, for a job of each awkward size. Also: the GPU did the work, and time-outs are heeded.
// `more` may judge each run further. The `openers` come first, for a mistake that is clearest there.
void require_computation(const std::function<Job(std::size_t size)>& make_job,
                         const std::function<void(const Run&, const Job&)>& more = {},
                         const std::vector<Job>& openers = {});

using MoreOfAGrid = std::function<void(const Run&, std::size_t width, std::size_t height)>;

// require_computation() for a job that takes a grid's numbers, then its width, at sizes awkward for both axes.
void require_grid_transform(
    const std::function<Numbers(const Numbers&, std::size_t width)>& transform,
    const MoreOfAGrid& more = {}, const std::vector<std::string>& more_arguments = {});

// The same where no cell depends on another.
void require_grid_computation(const std::function<double(double value, std::size_t x, std::size_t y,
                                                         std::size_t width)>& cell,
                              const MoreOfAGrid& more = {},
                              const std::vector<std::string>& more_arguments = {});

} // namespace judge
