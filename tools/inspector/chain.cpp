// The layer's side of its contract with the loader: joining the chain and handing out hooks.

#include "tools/inspector/chain.hpp"

#include "tools/inspector/creation.hpp"

#include <vulkan/vk_layer.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace inspector {
namespace {

// The next link, for one instance or one device.
struct Link {
    VkInstance instance{};
    PFN_vkGetInstanceProcAddr get_instance_function{};
    PFN_vkGetDeviceProcAddr get_device_function{};
    std::map<std::string_view, PFN_vkVoidFunction> functions;
};

struct Links {
    std::mutex mutex;
    std::map<const void*, Link> by_key;
};

// Never destroyed: a program may tear Vulkan down from the destructor of a global of its own.
Links& links() {
    static auto* const links = new Links;
    return *links;
}

// The loader puts the same pointer at the start of a handle and of all its dispatchable children.
const void* key_of(const void* dispatchable) {
    return *static_cast<const void* const*>(dispatchable);
}

const Link& link_of(const void* dispatchable) {
    const std::scoped_lock lock{links().mutex};
    return links().by_key.at(key_of(dispatchable));
}

std::vector<Hook> all_device_hooks() {
    std::vector<Hook> hooks;
    for (const auto group : {device_hooks(), memory_hooks(), binding_hooks(), command_hooks(),
                             transfer_hooks(), barrier_hooks(), queue_hooks()}) {
        hooks.insert(hooks.end(), group.begin(), group.end());
    }
    return hooks;
}

template <typename Lookup>
void join(const void* dispatchable, Link link, std::span<const Hook> hooks, Lookup lookup) {
    for (const Hook& hook : hooks) {
        const std::string name{hook.name};
        const PFN_vkVoidFunction core = lookup(name.c_str());
        link.functions[hook.name] = core != nullptr ? core : lookup((name + "KHR").c_str());
    }
    const std::scoped_lock lock{links().mutex};
    links().by_key[key_of(dispatchable)] = std::move(link);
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

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
    const auto* const next = take_next_layer<VkLayerInstanceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    const auto get = next->pfnNextGetInstanceProcAddr;
    const bool is_last_layer = next->pNext == nullptr;
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(get(nullptr, "vkCreateInstance"));
    const VkResult result = create(info, allocator, instance);
    if (result == VK_SUCCESS) {
        join(*instance, {.instance = *instance, .get_instance_function = get}, instance_hooks(),
             [&](const char* name) { return get(*instance, name); });
        log_instance(*info, *instance, is_last_layer);
    }
    return result;
}

VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
    const auto* const next = take_next_layer<VkLayerDeviceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const auto get = next->pfnNextGetDeviceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(
        next->pfnNextGetInstanceProcAddr(link_of(physical_device).instance, "vkCreateDevice"));
    const VkResult result = create(physical_device, info, allocator, device);
    if (result == VK_SUCCESS) {
        join(*device, {.get_device_function = get}, all_device_hooks(),
             [&](const char* name) { return get(*device, name); });
        log_device(*info, *device);
    }
    return result;
}

// A function that the driver lacks must stay missing, although there is a hook for it.
PFN_vkVoidFunction hook_or(PFN_vkVoidFunction below, std::span<const Hook> hooks,
                           std::string_view name) {
    if (name.ends_with("KHR")) {
        name.remove_suffix(3);
    }
    const auto hook = std::ranges::find(hooks, name, &Hook::name);
    return below != nullptr && hook != hooks.end() ? hook->function : below;
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name) {
    static const std::array own{HOOK(vkGetDeviceProcAddr, get_device_function)};
    const PFN_vkVoidFunction below = link_of(device).get_device_function(device, name);
    return hook_or(hook_or(below, all_device_hooks(), name), own, name);
}

PFN_vkVoidFunction get_instance_function(VkInstance instance, const char* name) {
    static const std::array own{
        HOOK(vkGetInstanceProcAddr, get_instance_function),
        HOOK(vkGetDeviceProcAddr, get_device_function),
        HOOK(vkCreateInstance, create_instance),
        HOOK(vkCreateDevice, create_device),
    };
    if (const auto* hook = std::ranges::find(own, name, &Hook::name); hook != own.end()) {
        return hook->function;
    }
    if (instance == VK_NULL_HANDLE) {
        return nullptr;
    }
    return hook_or(link_of(instance).get_instance_function(instance, name), instance_hooks(), name);
}

} // namespace

PFN_vkVoidFunction next_function(const void* dispatchable, std::string_view name) {
    return link_of(dispatchable).functions.at(name);
}

} // namespace inspector

// The manifest names this as the layer's vkNegotiateLoaderLayerInterfaceVersion.
extern "C" [[gnu::visibility("default")]] VkResult
inspector_negotiate(VkNegotiateLayerInterface* interface) {
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = inspector::get_instance_function;
    interface->pfnGetDeviceProcAddr = inspector::get_device_function;
    interface->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
