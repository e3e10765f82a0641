/// \file
/// The command line and the report of a program that times kernels. Plumbing.
#pragma once

#include "common/program.hpp"
#include "common/sampling.hpp"

#include <vulkan/vulkan.h>

namespace vkw {

/// The usage of a program that times kernels. It adds the options that Scoreboard reads.
Usage timed_usage(std::string summary, const std::vector<Argument>& arguments);

/// How large a problem to time.
struct Sizes {
    uint32_t quick = 0;  ///< On a CPU, or with `--quick`.
    uint32_t modest = 0; ///< On an integrated GPU.
    uint32_t full = 0;   ///< On a graphics card.
    uint32_t most = 0;   ///< The most that `--size` takes.
};

/// The least that a kernel must do. Its speed is given in the first of the two that is not 0.
struct Work {
    double operations = 0; ///< On floats.
    double bytes = 0;      ///< Read and written.
};

/// Prints one line for each step of a kernel.
class Scoreboard {
public:
    /// Takes the options of timed_usage().
    Scoreboard(const Options& options, const VkPhysicalDeviceProperties& device, Sizes sizes);

    /// Prints a step's time, its speed, and its gain on the first. Throws an Error if it was wrong.
    void print(const std::string& step, double milliseconds, Work work, bool is_right);

    uint32_t size = 0;  ///< Of the problem.
    double warm_up = 0; ///< For median_of_samples().

private:
    std::string device_;
    double first_ = 0;
};

/// The time of some work on the CPU, by the same method.
double cpu_milliseconds(const std::function<void()>& work);

} // namespace vkw
