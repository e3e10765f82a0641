/// \file
/// Several versions of one kernel, each verified and timed. Taught in \ref ch22.
#pragma once

#include "common/inputs.hpp"
#include "common/scoreboard.hpp"
#include "common/staging.hpp"
#include "common/timer.hpp"

namespace vkw {

/// One version of a kernel.
struct Step {
    std::string name;            ///< For the report.
    std::vector<Recorder> parts; ///< In order. Each ends with the barrier that the next needs.
};

/// A device-local storage buffer of so many 4-byte numbers, whose contents are undefined.
Buffer create_words(const Context& gpu, std::size_t count);

/// Sets every word of a buffer, after the shaders so far and before those to come.
Recorder filling(const Buffer& buffer, uint32_t word);

/// A device, and the timing of steps on it.
class Race {
public:
    /// Takes the options of timed_usage().
    Race(const Options& options, Sizes sizes, const Needs& needs = {});

    /// Runs each step on a spoiled `result`, and throws an Error unless it then `is_right`.
    /// If the input is random, it also prints each step's time. Returns those times.
    std::vector<double> run(const std::vector<Step>& steps, const Buffer& result, Work work,
                            const std::function<bool()>& is_right);

    Context gpu;           ///< With no validation, if that was asked for.
    Scoreboard board;      ///< It knows the size of a random input.
    bool has_file = false; ///< Then nothing is timed, and the program prints its result.

private:
    bool wants_only_the_last_;
};

} // namespace vkw
