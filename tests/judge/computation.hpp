// What is asked of a program that computes: the right numbers, from the GPU, and not by luck.
#pragma once

#include "tests/judge/numbers.hpp"

namespace judge {

// A computation, and what it should print after "out:".
struct Job {
    Input input;
    Numbers expected;
    Numbers before;   // What an in-place buffer starts with, to recognise untouched values.
    Numbers half_way; // A step towards the answer that the CPU must not take for the shader.
};

// A job that reads one file of numbers and applies `function` to each.
Job map_file(std::size_t size, const std::function<double(double)>& function,
             const std::vector<std::string>& more_arguments = {});

// The same job, with the first wait that has a time-out running out.
Job on_a_slow_gpu(Job job);

// The output is right, and it reached the CPU by rule and not by luck.
Run require_result(const Job& job);

// That, for a job of each awkward size. Also: the GPU did the work, and time-outs are heeded.
// `more` may judge each run further.
void require_computation(const std::function<Job(std::size_t size)>& make_job,
                         const std::function<void(const Run&, const Job&)>& more = {});

} // namespace judge
