// How a hook reaches the next link of the layer chain: for the inspector, the driver.
#pragma once

#include <vulkan/vulkan.h>

#include <span>
#include <string_view>

namespace inspector {

struct Hook {
    std::string_view name; // The core name. An alias that adds KHR shares the hook.
    PFN_vkVoidFunction function;
};

std::span<const Hook> instance_hooks();
std::span<const Hook> device_hooks();
std::span<const Hook> memory_hooks();
std::span<const Hook> binding_hooks();
std::span<const Hook> command_hooks();
std::span<const Hook> transfer_hooks();
std::span<const Hook> barrier_hooks();
std::span<const Hook> queue_hooks();

// `dispatchable` is an instance, a physical device, a device, a queue or a command buffer.
PFN_vkVoidFunction next_function(const void* dispatchable, std::string_view name);

template <typename T>
const T* find_in_chain(const void* chain, VkStructureType type) {
    const auto* link = static_cast<const VkBaseInStructure*>(chain);
    while (link != nullptr && link->sType != type) {
        link = link->pNext;
    }
    return reinterpret_cast<const T*>(link);
}

} // namespace inspector

#define NEXT(name, dispatchable)                                                                   \
    reinterpret_cast<PFN_##name>(::inspector::next_function(dispatchable, #name))

// The static_cast makes a hook with the wrong signature a compile error.
#define HOOK(name, function)                                                                       \
    ::inspector::Hook {                                                                            \
#name, reinterpret_cast < PFN_vkVoidFunction>(static_cast <PFN_##name>(function))          \
    }
