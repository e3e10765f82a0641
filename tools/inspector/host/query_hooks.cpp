// Timestamps: when they become available, and the made-up clock with which a check gets exact times.

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/query_results.hpp"
#include "tools/inspector/switches.hpp"

#include <sstream>
#include <utility>

namespace inspector::host {
namespace {

// The time after so many dispatches. It wraps round during the first.
std::optional<uint64_t> made_up_time(uint64_t dispatches) {
    const char* const script = std::getenv(clock_variable);
    if (script == nullptr) {
        return std::nullopt;
    }
    std::istringstream costs{script};
    uint64_t ticks = strict_tick_mask;
    uint64_t cost = 0;
    for (uint64_t i = 0; i < dispatches; ++i) {
        if (uint64_t next = 0; costs >> next) {
            cost = next;
        }
        ticks += cost;
    }
    return ticks & strict_tick_mask;
}

void record_stamp(VkCommandBuffer commands, Stages stage, VkQueryPool pool, uint32_t query) {
    constexpr Stages after_shaders = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                                     VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT |
                                     VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    record(*Locked{commands}, commands, [=](Execution& execution) {
        execution.write_stamp(pool, query, (stage & after_shaders) != 0);
    });
}

VkResult get_results(VkDevice handle, VkQueryPool pool, uint32_t first, uint32_t count, size_t size,
                     void* data, VkDeviceSize stride, VkQueryResultFlags flags) {
    VkResult result =
        NEXT(vkGetQueryPoolResults, handle)(handle, pool, first, count, size, data, stride, flags);
    const Locked device{handle};
    const QueryResults results{data, size, stride, flags};
    for (uint32_t i = 0; i < count && result >= VK_SUCCESS; ++i) {
        const auto found = device->stamps.find({pool, first + i});
        if (found == device->stamps.end()) {
            continue;
        }
        Stamp& stamp = found->second;
        // Like a fence, it is not ready the first time that it is asked about.
        if ((flags & VK_QUERY_RESULT_WAIT_BIT) == 0 && !device->finished.has_passed(stamp.moment) &&
            !std::exchange(stamp.was_polled, true)) {
            results.put(i, 0, false);
            result = VK_NOT_READY;
        } else if (const auto ticks = made_up_time(stamp.dispatches_before)) {
            results.put(i, *ticks, true);
        }
    }
    return result;
}

} // namespace

void Execution::write_stamp(VkQueryPool pool, uint32_t query, bool waits_for_shaders) {
    const bool is_early = !waits_for_shaders && command_.starts_with("vkCmdDispatch");
    device_.stamps[{pool, query}] = {now_, device_.dispatches - (is_early ? 1 : 0)};
}

#define STAMP_HOOK(name)                                                                           \
    HOOK(name, [](VkCommandBuffer commands, auto stage, VkQueryPool pool, uint32_t query) {        \
        record_stamp(commands, stage, pool, query);                                                \
        NEXT(name, commands)(commands, stage, pool, query);                                        \
    })

std::span<const Hook> query_hooks() {
    static const std::array hooks{
        STAMP_HOOK(vkCmdWriteTimestamp),
        STAMP_HOOK(vkCmdWriteTimestamp2),
        HOOK(vkGetQueryPoolResults, get_results),
        HOOK(vkDestroyQueryPool,
             [](VkDevice device, VkQueryPool pool, const VkAllocationCallbacks* allocator) {
                 const Locked locked{device};
                 std::erase_if(locked->stamps,
                               [&](const auto& each) { return each.first.first == pool; });
                 NEXT(vkDestroyQueryPool, device)(device, pool, allocator);
             }),
    };
    return hooks;
}

} // namespace inspector::host
