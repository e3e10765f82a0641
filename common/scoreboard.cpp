#include "common/scoreboard.hpp"

#include "common/error.hpp"

#include <fmt/format.h>

#include <chrono>

namespace vkw {

Usage timed_usage(std::string summary, const std::vector<Argument>& arguments) {
    Usage usage{std::move(summary), arguments};
    usage.arguments.insert(
        usage.arguments.end(),
        {{"--size N", "Of the random input (default: one that suits the device)"},
         {"--quick", "A small input, and no warm-up"},
         {"--last", "Time only the last step, from chapter 24 on"},
         {"--bare", "No validation layer"}});
    return usage;
}

Scoreboard::Scoreboard(const Options& options, const VkPhysicalDeviceProperties& device,
                       Sizes sizes)
    : device_{device.deviceName} {
    const bool is_quick =
        options.has("--quick") || device.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const bool is_a_card = device.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    const uint32_t usual = is_a_card ? sizes.full : sizes.modest;
    size = options.whole("--size", is_quick ? sizes.quick : usual, 1, sizes.most);
    warm_up = is_quick ? 0 : 1000;
}

void Scoreboard::print(const std::string& step, double milliseconds, Work work, bool is_right) {
    if (first_ == 0) {
        fmt::print("device: {}\nsize: {}\n", device_, size);
        first_ = milliseconds;
    }
    const bool computes = work.operations > 0;
    fmt::print("{:<22}{:>10.5f} ms {:>9.1f} {:<8}{:>8.2f}x{}\n", step + ':', milliseconds,
               (computes ? work.operations : work.bytes) / milliseconds / 1e6,
               computes ? "GFLOP/s" : "GB/s", first_ / milliseconds, is_right ? "" : " WRONG");
    std::fflush(stdout);
    if (!is_right) {
        throw Error{fmt::format("the result of \"{}\" is wrong, so its time means nothing.", step)};
    }
}

double cpu_milliseconds(const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    const Sample sample = [&](unsigned runs) {
        const auto start = Clock::now();
        for (unsigned run = 0; run < runs; ++run) {
            work();
        }
        return std::chrono::duration<double, std::milli>{Clock::now() - start}.count();
    };
    return median_of_samples(sample, 0);
}

} // namespace vkw
