// The inspector is a stack of stages. A call passes down through each that has a hook for it:
//
//     validation → calls → host → strict → driver
#pragma once

#include <vulkan/vk_layer.h>
#include <vulkan/vulkan.h>

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace inspector {

enum class Stage {
    calls,  // Logs what the program asks for.
    host,   // Follows the data between CPU and GPU.
    strict, // Plays the most awkward device that the specification allows.
    driver,
};

struct Hook {
    std::string_view name; // Names that differ only by KHR share a hook.
    PFN_vkVoidFunction function;
};

using Hooks = std::vector<Hook>;

Hooks all_of(std::initializer_list<std::span<const Hook>> groups);

// `dispatchable` is an instance, a physical device, a device, a queue or a command buffer.
PFN_vkVoidFunction function_below(Stage stage, const void* dispatchable, std::string_view name);

// The loader puts the same pointer at the start of a handle and of all its dispatchable children.
inline const void* key_of(const void* dispatchable) {
    return *static_cast<const void* const*>(dispatchable);
}

// Takes a stage out for one device, which must be new.
void leave_out(Stage stage, VkDevice device);

// The version of Vulkan that the program gave to vkCreateInstance.
uint32_t version_asked(VkPhysicalDevice device);

template <typename T>
const T* find_in_chain(const void* chain, VkStructureType type) {
    const auto* link = static_cast<const VkBaseInStructure*>(chain);
    while (link != nullptr && link->sType != type) {
        link = link->pNext;
    }
    return reinterpret_cast<const T*>(link);
}

// The same for a chain of structures that are there to be filled in.
template <typename T>
T* find_output(void* chain, VkStructureType type) {
    return const_cast<T*>(find_in_chain<T>(chain, type));
}

// The loader passes the chain in pNext, and expects each layer to step it on in place.
template <typename Info>
auto take_next_layer(const void* chain, VkStructureType type) {
    const auto* info = find_in_chain<Info>(chain, type);
    while (info->function != VK_LAYER_LINK_INFO) {
        info = find_in_chain<Info>(info->pNext, type);
    }
    auto* const next = info->u.pLayerInfo;
    const_cast<Info*>(info)->u.pLayerInfo = next->pNext;
    return next;
}

inline VkResult offer_to_loader(VkNegotiateLayerInterface& interface,
                                PFN_vkGetInstanceProcAddr get_instance_function,
                                PFN_vkGetDeviceProcAddr get_device_function) {
    interface.loaderLayerInterfaceVersion = 2;
    interface.pfnGetInstanceProcAddr = get_instance_function;
    interface.pfnGetDeviceProcAddr = get_device_function;
    interface.pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}

// A count and a pointer as a range. A wrong program may give a count and no pointer.
template <typename T>
std::span<T> items(T* first, std::size_t count) {
    return {first, first != nullptr ? count : 0};
}

} // namespace inspector

// The function of this name in the stages below. Each stage's namespace defines `this_stage`.
#define NEXT(name, dispatchable)                                                                   \
    reinterpret_cast<PFN_##name>(::inspector::function_below(this_stage, dispatchable, #name))

// The static_cast makes a hook with the wrong signature a compile error.
#define HOOK(name, function)                                                                       \
    ::inspector::Hook {                                                                            \
#name, reinterpret_cast < PFN_vkVoidFunction>(static_cast <PFN_##name>(function))          \
    }
