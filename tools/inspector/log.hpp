// The log of calls: one JSON object a line, with handles as numbers that are never reused.
#pragma once

#include <nlohmann/json.hpp>
#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>
#include <typeindex>

namespace inspector {

using Json = nlohmann::json;

// A call that has several spellings (vkQueueSubmit2, vkQueueSubmit2KHR) is logged under the first.
void log(const char* call, Json fields);

// A driver reuses the value of a destroyed handle, so a new object always gets a new number.
uint64_t number_of(std::type_index type, uint64_t handle, bool is_new);

template <typename T>
uint64_t id(T handle) {
    return number_of(typeid(T), reinterpret_cast<uint64_t>(handle), false);
}

template <typename T>
uint64_t new_id(T handle) {
    return number_of(typeid(T), reinterpret_cast<uint64_t>(handle), true);
}

inline void log_command(const char* call, VkCommandBuffer commands, Json fields) {
    fields["commands"] = id(commands);
    log(call, std::move(fields));
}

// A JSON array with one `describe(item)` for each item.
template <typename T, typename Describe>
Json each(const T* items, uint32_t count, Describe describe) {
    Json array = Json::array();
    for (const T& item : std::span{items, items != nullptr ? count : 0}) {
        array.push_back(describe(item));
    }
    return array;
}

template <typename T>
Json ids(const T* handles, uint32_t count) {
    return each(handles, count, id<T>);
}

template <typename T>
Json values(const T* items, uint32_t count) {
    return each(items, count, [](const T& item) { return item; });
}

// Logs a call that makes one object, under the key "id". A failed call makes nothing to log.
template <typename T>
VkResult log_creation(const char* call, VkResult result, const T* handle, Json fields) {
    if (result == VK_SUCCESS) {
        fields["id"] = new_id(*handle);
        log(call, std::move(fields));
    }
    return result;
}

} // namespace inspector

// The hook of a vkDestroy function whose parent is the device.
#define DESTROY_HOOK(name, Type)                                                                   \
    HOOK(name, [](VkDevice device, Type handle, const VkAllocationCallbacks* allocator) {          \
        ::inspector::log(#name, {{"id", ::inspector::id(handle)}});                                \
        NEXT(name, device)(device, handle, allocator);                                             \
    })
