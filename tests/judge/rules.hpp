// What several checks ask of a program, beyond its output.
#pragma once

#include "tests/judge/numbers.hpp"

namespace judge {

// For every program: it reached Vulkan under the layers, destroyed its instance and device, and
// took no more from a descriptor pool than the pool was made for.
void require_general_rules(const Run& run);

// A computation, and what it should print after "out:".
struct Job {
    Input input;
    Numbers expected;
    Numbers before; // What an in-place buffer starts with, to recognise untouched values.
};

// The output is right, and it reached the CPU by rule and not by luck.
Run require_result(const Job& job);

// With every dispatch dropped, the output must be wrong.
void require_gpu_did_the_work(const Job& job);

// Both of the above, on a job of each awkward size. `more` may judge each run further.
void require_computation(const std::function<Job(std::size_t size)>& make_job,
                         const std::function<void(const Run&, const Job&)>& more = {});

// A job that reads one file of numbers and applies `function` to each.
Job map_file(std::size_t size, const std::function<double(double)>& function,
             const std::vector<std::string>& more_arguments = {});

} // namespace judge
