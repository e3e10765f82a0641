// A slow clock with few bits, which wraps round just after the first timestamp that is read.

#include "tools/inspector/query_results.hpp"
#include "tools/inspector/strict/stage.hpp"
#include "tools/inspector/switches.hpp"

#include <array>

namespace inspector::strict {
namespace {

struct QueryPool {
    bool has_timestamps = false;
};

VkResult create_query_pool(VkDevice device, const VkQueryPoolCreateInfo* info,
                           const VkAllocationCallbacks* allocator, VkQueryPool* pool) {
    const VkResult result = NEXT(vkCreateQueryPool, device)(device, info, allocator, pool);
    if (result == VK_SUCCESS) {
        state_of<QueryPool>(*pool) = {info->queryType == VK_QUERY_TYPE_TIMESTAMP};
    }
    return result;
}

uint64_t in_strict_ticks(VkDevice device, uint64_t real) {
    static const uint64_t first = real;
    VkPhysicalDevice physical_device = physical_device_of(device);
    VkPhysicalDeviceProperties properties{};
    NEXT(vkGetPhysicalDeviceProperties, physical_device)(physical_device, &properties);
    const double nanoseconds =
        static_cast<double>(static_cast<int64_t>(real - first)) * properties.limits.timestampPeriod;
    return static_cast<uint64_t>(static_cast<int64_t>(nanoseconds / strict_tick_period) - 1) &
           strict_tick_mask;
}

VkResult get_query_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                           size_t size, void* data, VkDeviceSize stride, VkQueryResultFlags flags) {
    const auto get = NEXT(vkGetQueryPoolResults, device);
    if (!state_of<QueryPool>(pool).has_timestamps) {
        return get(device, pool, first, count, size, data, stride, flags);
    }
    std::vector<std::array<uint64_t, 2>> real(count);
    const VkResult result =
        get(device, pool, first, count, count * sizeof real[0], real.data(), sizeof real[0],
            flags | VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
    for (uint32_t i = 0; i < count && result >= VK_SUCCESS; ++i) {
        const auto [ticks, is_available] = real[i];
        QueryResults{data, size, stride, flags}.put(
            i, is_available != 0 ? in_strict_ticks(device, ticks) : 0, is_available != 0);
    }
    return result;
}

} // namespace

std::span<const Hook> timestamp_hooks() {
    static const std::array hooks{
        HOOK(vkCreateQueryPool, create_query_pool),
        HOOK(vkGetQueryPoolResults, get_query_results),
    };
    return hooks;
}

} // namespace inspector::strict
