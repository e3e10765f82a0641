// Writes timestamps in the form that vkGetQueryPoolResults was asked for.
#pragma once

#include <vulkan/vulkan.h>

#include <cstring>

namespace inspector {

struct QueryResults {
    void* data;
    size_t size;
    VkDeviceSize stride;
    VkQueryResultFlags flags;

    void put(uint32_t index, uint64_t ticks, bool is_available) const {
        const size_t width = (flags & VK_QUERY_RESULT_64_BIT) != 0 ? 8 : 4;
        const auto put_word = [&](size_t place, uint64_t word) {
            const auto low = static_cast<uint32_t>(word);
            if (const size_t at = index * stride + place * width; at + width <= size) {
                std::memcpy(static_cast<char*>(data) + at,
                            width == 8 ? static_cast<const void*>(&word) : &low, width);
            }
        };
        put_word(0, ticks);
        if ((flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) != 0) {
            put_word(1, is_available ? 1 : 0);
        }
    }
};

} // namespace inspector
