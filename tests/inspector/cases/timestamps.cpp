// Timestamps: their resetting, their availability, and the strict device's clock.

#include "tests/inspector/rig.hpp"

#include <array>
#include <chrono>
#include <thread>

namespace rig {
namespace {

constexpr const char* group = "timestamps";

struct Stopwatch : Rig {
    VkQueryPool pool = make(vkCreateQueryPool, vkDestroyQueryPool,
                            {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                             .queryType = VK_QUERY_TYPE_TIMESTAMP,
                             .queryCount = 2});
    std::array<uint64_t, 2> stamps{};

    VkFence stamp(uint32_t query, bool resets = true) {
        return submit(record([&](Commands commands) {
            if (resets) {
                vkCmdResetQueryPool(commands, pool, query, 1);
            }
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, query);
        }));
    }

    VkResult fetch(uint32_t count, VkQueryResultFlags more = 0) {
        return vkGetQueryPoolResults(device, pool, 0, count, sizeof stamps, stamps.data(), 8,
                                     VK_QUERY_RESULT_64_BIT | more);
    }
};

CASE(written_twice, "query-not-reset") {
    Stopwatch gpu;
    gpu.wait(gpu.stamp(0));
    gpu.wait(gpu.stamp(0, !is_wrong));
}

CASE(fetched_without_waiting, "failed") {
    Stopwatch gpu;
    VkFence done = gpu.stamp(0);
    const VkResult result = gpu.fetch(1, is_wrong ? 0 : VK_QUERY_RESULT_WAIT_BIT);
    gpu.wait(done);
    VKW_CHECK(result);
}

CASE(polled_until_ready, "none") {
    Stopwatch gpu;
    VkFence done = gpu.stamp(0);
    while (gpu.fetch(1) == VK_NOT_READY) {
    }
    gpu.wait(done);
}

// The time between two stamps lies between a sleep that they enclose, and the CPU's time for it all.
CASE(valid_bits_ignored, "failed") {
    using namespace std::chrono;
    Stopwatch gpu;
    const auto start = steady_clock::now();
    gpu.wait(gpu.stamp(0));
    std::this_thread::sleep_for(10ms);
    gpu.wait(gpu.stamp(1));
    const duration<double, std::nano> all = steady_clock::now() - start;
    VKW_CHECK(gpu.fetch(2));

    std::array<VkQueueFamilyProperties, 8> families{};
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, nullptr);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, families.data());
    const uint32_t bits = is_wrong ? 64 : families.at(gpu.compute.family).timestampValidBits;
    const uint64_t ticks = (gpu.stamps[1] - gpu.stamps[0]) & (UINT64_MAX >> (64 - bits));
    const double nanoseconds = static_cast<double>(ticks) * gpu.properties.limits.timestampPeriod;
    if (nanoseconds < 9e6 || nanoseconds > 1.1 * all.count()) {
        throw vkw::Error{"the time is wrong"};
    }
}

} // namespace
} // namespace rig
