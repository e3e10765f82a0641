// The layer's side of its contract with the loader: joining the chain and handing out hooks.

#include "tools/inspector/chain.hpp"

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/host/stage.hpp"
#include "tools/inspector/strict/stage.hpp"
#include "tools/inspector/switches.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>
#include <string>

namespace inspector {
namespace {

// What lies below the inspector, for one instance or one device.
struct Link {
    VkInstance instance{};
    VkDevice device{};
    PFN_vkGetInstanceProcAddr get_instance_function{};
    PFN_vkGetDeviceProcAddr get_device_function{};
    uint32_t version = 0;
    std::set<Stage> left_out;
    std::map<std::string_view, PFN_vkVoidFunction> drivers;
    std::map<std::pair<Stage, std::string_view>, PFN_vkVoidFunction> found;
};

struct Links {
    std::mutex mutex;
    std::map<const void*, Link> by_key;
    std::array<Hooks, 3> stages{calls::hooks(), host::hooks(), strict::hooks()};
};

// Never destroyed: a program may tear Vulkan down from the destructor of a global of its own.
Links& links() {
    static auto* const links = new Links;
    return *links;
}

Link& link_of(const void* dispatchable) {
    const std::scoped_lock lock{links().mutex};
    return links().by_key.at(key_of(dispatchable));
}

std::string_view core_name(std::string_view name) {
    return name.substr(0, name.size() - (name.ends_with("KHR") ? 3 : 0));
}

// The first hook from this stage down, or null.
PFN_vkVoidFunction hook_from(std::size_t first, const Link& link, std::string_view name) {
    name = core_name(name);
    for (std::size_t stage = first; stage < links().stages.size(); ++stage) {
        for (const Hook& hook : links().stages[stage]) {
            if (hook.name == name && !link.left_out.contains(static_cast<Stage>(stage))) {
                return hook.function;
            }
        }
    }
    return nullptr;
}

PFN_vkVoidFunction drivers_function(const Link& link, const std::string& name) {
    return link.device != VK_NULL_HANDLE ? link.get_device_function(link.device, name.c_str())
                                         : link.get_instance_function(link.instance, name.c_str());
}

PFN_vkVoidFunction under_either_name(const Link& link, std::string_view core) {
    const PFN_vkVoidFunction function = drivers_function(link, std::string{core});
    return function != nullptr ? function : drivers_function(link, std::string{core} + "KHR");
}

void join(const void* dispatchable, Link link) {
    if (std::getenv(native_variable) != nullptr) {
        link.left_out.insert(Stage::strict);
    }
    // Asked later, the loader would answer with the top of the chain, and not the bottom.
    for (const Hooks& stage : links().stages) {
        for (const Hook& hook : stage) {
            link.drivers[hook.name] = under_either_name(link, hook.name);
        }
    }
    const std::scoped_lock lock{links().mutex};
    links().by_key[key_of(dispatchable)] = std::move(link);
}

// A function that the driver lacks must stay missing, although there is a hook for it.
PFN_vkVoidFunction topmost_function(const Link& link, const char* name) {
    const PFN_vkVoidFunction below = drivers_function(link, name);
    const PFN_vkVoidFunction hook = hook_from(0, link, name);
    return below != nullptr && hook != nullptr ? hook : below;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
    const auto* const next = take_next_layer<VkLayerInstanceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    const auto get = next->pfnNextGetInstanceProcAddr;
    const bool is_last_layer = next->pNext == nullptr;
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(get(nullptr, "vkCreateInstance"));
    const auto* const application = info->pApplicationInfo;
    // The trace needs buffer addresses, which came with Vulkan 1.2.
    VkApplicationInfo raised = application != nullptr
                                   ? *application
                                   : VkApplicationInfo{VK_STRUCTURE_TYPE_APPLICATION_INFO};
    raised.apiVersion = std::max(raised.apiVersion, VK_API_VERSION_1_2);
    VkInstanceCreateInfo for_the_driver = *info;
    for_the_driver.pApplicationInfo = &raised;
    const VkResult result = create(&for_the_driver, allocator, instance);
    if (result == VK_SUCCESS) {
        join(*instance, {.instance = *instance,
                         .get_instance_function = get,
                         .version = application != nullptr ? application->apiVersion : 0});
        calls::log_instance(*info, *instance);
        host::note_instance(*info, *instance, is_last_layer);
    }
    return result;
}

// Below every stage, so that they can hook vkCreateDevice like any other call.
VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
    const auto* const next = take_next_layer<VkLayerDeviceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const auto get = next->pfnNextGetDeviceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(
        next->pfnNextGetInstanceProcAddr(link_of(physical_device).instance, "vkCreateDevice"));
    const VkResult result = create(physical_device, info, allocator, device);
    if (result == VK_SUCCESS) {
        join(*device, {.device = *device, .get_device_function = get});
    }
    return result;
}

PFN_vkVoidFunction look_below(Stage stage, const Link& link, std::string_view name) {
    if (const auto hook = hook_from(static_cast<std::size_t>(stage) + 1, link, name)) {
        return hook;
    }
    if (name == "vkCreateDevice") {
        return reinterpret_cast<PFN_vkVoidFunction>(create_device);
    }
    const auto known = link.drivers.find(core_name(name));
    return known != link.drivers.end() ? known->second : under_either_name(link, core_name(name));
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name) {
    if (name == std::string_view{"vkGetDeviceProcAddr"}) {
        return reinterpret_cast<PFN_vkVoidFunction>(get_device_function);
    }
    return topmost_function(link_of(device), name);
}

PFN_vkVoidFunction get_instance_function(VkInstance instance, const char* name) {
    static const std::array own{
        HOOK(vkGetInstanceProcAddr, get_instance_function),
        HOOK(vkGetDeviceProcAddr, get_device_function),
        HOOK(vkCreateInstance, create_instance),
    };
    if (const auto* hook = std::ranges::find(own, name, &Hook::name); hook != own.end()) {
        return hook->function;
    }
    if (name == std::string_view{"vkCreateDevice"}) {
        return hook_from(0, {}, name); // The loader may ask for this without an instance.
    }
    return instance != VK_NULL_HANDLE ? topmost_function(link_of(instance), name) : nullptr;
}

} // namespace

Hooks all_of(std::initializer_list<std::span<const Hook>> groups) {
    Hooks hooks;
    for (const auto group : groups) {
        for (const Hook& hook : group) {
            hooks.push_back({core_name(hook.name), hook.function});
        }
    }
    return hooks;
}

PFN_vkVoidFunction function_below(Stage stage, const void* dispatchable, std::string_view name) {
    const std::scoped_lock lock{links().mutex};
    Link& link = links().by_key.at(key_of(dispatchable));
    PFN_vkVoidFunction& function = link.found[{stage, name}];
    if (function == nullptr) {
        function = look_below(stage, link, name);
    }
    return function;
}

void leave_out(Stage stage, VkDevice device) {
    link_of(device).left_out.insert(stage);
}

uint32_t version_asked(VkPhysicalDevice device) {
    return link_of(device).version;
}

} // namespace inspector

// The manifest names this as the layer's vkNegotiateLoaderLayerInterfaceVersion.
extern "C" [[gnu::visibility("default")]] VkResult
inspector_negotiate(VkNegotiateLayerInterface* interface) {
    return inspector::offer_to_loader(*interface, inspector::get_instance_function,
                                      inspector::get_device_function);
}
