// One run of the program under judgement.
#pragma once

#include "tests/judge/launch.hpp"
#include "tools/inspection/findings.hpp"

namespace judge {

// An input that is its arguments, and needs no other description.
Input arguments(std::vector<std::string> words);

struct Run {
    process::Outcome outcome;
    std::vector<Finding> findings; // The mistakes, without what was not checked.
    std::vector<Json> log;         // Empty without the inspector. Checks use calls().
    std::vector<Json> counts;      // One for each dispatch.
    std::filesystem::path folder;  // Where the input's files are, as the program left them.

    // Every logged call. Without the inspector, this ends the check as partly checked.
    [[nodiscard]] const std::vector<Json>& calls() const;
    [[nodiscard]] std::vector<Json> calls(std::string_view name) const;

    // The one call of this name. Any other number of them fails the check.
    [[nodiscard]] Json only_call(std::string_view name) const;

    // What follows the label, on each line of output that starts with it.
    [[nodiscard]] std::vector<std::string> lines(std::string_view label) const;

    // The same for a label that must occur once.
    [[nodiscard]] std::string line(std::string_view label) const;
};

// Runs the program and judges nothing, except that it could be started.
Run run_unjudged(const Input& input);

// Whether a run printed the right answer.
using IsRight = std::function<bool(const Run&)>;

// Runs the program. It must exit with 0, and break none of the rules that hold for every program.
// The first input is also tried on the real device.
Run run(const Input& input, const IsRight& is_right = {});

// Lets run() find its work on this input done, or at least begun.
void prepare_run(const Input& input);

// Runs the program on bad input. It must refuse it with a message, and without a crash.
Run run_refused(const Input& input);

// The first in full, since the rest often follow from it, and a count of the others.
std::string describe(const std::vector<Finding>& findings);

// The two halves of run(), for a check that expects a message from validation.
void require_ordinary_ending(const Run& run);
void require_success(const Run& run);

// Success without the rules about Vulkan, for a program that has no use for it.
void require_exit_status_0(const Run& run);

} // namespace judge
