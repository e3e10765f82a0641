// Instances and devices: their beginnings and their ends.

#include "tools/inspector/host/device.hpp"
#include "tools/inspector/report.hpp"
#include "tools/inspector/unfollowed.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

struct Devices {
    std::mutex mutex;
    std::map<const void*, Device> by_key;
};

Devices& devices() {
    static auto* const devices = new Devices; // Never destroyed, like the chain.
    return *devices;
}

Device& device_of(const void* dispatchable) {
    const std::scoped_lock lock{devices().mutex};
    return devices().by_key[key_of(dispatchable)];
}

// Reported at birth and withdrawn at death, because nothing of ours runs when a program ends.
constexpr const char* never_destroyed = "never-destroyed";

std::string subject_for(const void* dispatchable) {
    return fmt::format("{}", key_of(dispatchable));
}

bool switches_validation_off(const void* chain) {
    const auto* features =
        find_in_chain<VkValidationFeaturesEXT>(chain, VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT);
    const auto* flags =
        find_in_chain<VkValidationFlagsEXT>(chain, VK_STRUCTURE_TYPE_VALIDATION_FLAGS_EXT);
    return (features != nullptr && features->disabledValidationFeatureCount > 0) ||
           (flags != nullptr && flags->disabledValidationCheckCount > 0);
}

void destroy_instance(VkInstance instance, const VkAllocationCallbacks* allocator) {
    withdraw(never_destroyed, subject_for(instance));
    NEXT(vkDestroyInstance, instance)(instance, allocator);
}

// What a device enables that would take data past the shadows, or nothing.
std::string find_unfollowed(const VkDeviceCreateInfo& info, uint32_t version) {
    for (const char* name : items(info.ppEnabledExtensionNames, info.enabledExtensionCount)) {
        if (is_unfollowed(name)) {
            return tame(name);
        }
    }
    const auto* chained = find_in_chain<VkPhysicalDeviceFeatures2>(
        info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const auto* features = chained != nullptr ? &chained->features : info.pEnabledFeatures;
    if (features != nullptr && features->sparseBinding == VK_TRUE) {
        return "sparse memory";
    }
    return version > newest_version ? "a newer Vulkan than the inspector was built for" : "";
}

// Plain robustBufferAccess does not count: it lets a stray write land anywhere in its buffer.
trace::Robustness robustness_of(const void* chain) {
    const auto* second = find_in_chain<VkPhysicalDeviceRobustness2FeaturesEXT>(
        chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT);
    const auto* images = find_in_chain<VkPhysicalDeviceImageRobustnessFeatures>(
        chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_ROBUSTNESS_FEATURES);
    const auto* core = find_in_chain<VkPhysicalDeviceVulkan13Features>(
        chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    return {second != nullptr && second->robustBufferAccess2 == VK_TRUE,
            (second != nullptr && second->robustImageAccess2 == VK_TRUE) ||
                (images != nullptr && images->robustImageAccess == VK_TRUE) ||
                (core != nullptr && core->robustImageAccess == VK_TRUE)};
}

VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* handle) {
    if (info->enabledLayerCount != 0) {
        report("device-layers", "",
               fmt::format("vkCreateDevice was given an enabledLayerCount of {}.",
                           info->enabledLayerCount));
    }
    const trace::WithAddresses traced{physical_device, *info};
    const VkResult result =
        NEXT(vkCreateDevice, physical_device)(physical_device, &traced.info, allocator, handle);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkPhysicalDeviceProperties properties{};
    NEXT(vkGetPhysicalDeviceProperties, physical_device)(physical_device, &properties);
    const std::string unfollowed =
        find_unfollowed(*info, std::min(properties.apiVersion, version_asked(physical_device)));
    if (!unfollowed.empty()) {
        report_not_checked("The device uses " + unfollowed +
                           ", so none of the inspector's own checks ran on it.");
        leave_out(this_stage, *handle);
        return result;
    }
    report(never_destroyed, subject_for(*handle),
           "A VkDevice was never destroyed. Call vkDestroyDevice before the program ends.");
    const Locked device{*handle};
    device->handle = *handle;
    device->physical_device = physical_device;
    device->can_trace = traced.is_possible;
    device->can_borrow_pages = traced.can_borrow_pages;
    device->robustness = robustness_of(info->pNext);
    device->can_map_everything = properties.vendorID == VK_VENDOR_ID_MESA; // That is lavapipe.
    NEXT(vkGetPhysicalDeviceMemoryProperties, physical_device)
    (physical_device, &device->memory_properties);
    return result;
}

void destroy_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
    withdraw(never_destroyed, subject_for(handle));
    {
        const std::scoped_lock lock{devices().mutex};
        for (const auto& [leaked, memory] : devices().by_key[key_of(handle)].memories) {
            *memory = {}; // Its uses point back at it.
        }
        devices().by_key.erase(key_of(handle));
    }
    NEXT(vkDestroyDevice, handle)(handle, allocator);
}

template <typename Map>
void give_name(const Map& objects, const VkDebugUtilsObjectNameInfoEXT& info, const char* kind) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Vulkan passes every handle as a number here.
    const auto handle = reinterpret_cast<Map::key_type>(info.objectHandle);
    const auto object = look_up(objects, handle);
    if (object && info.pObjectName != nullptr && *info.pObjectName != '\0') {
        object->name = fmt::format("{} \"{}\"", kind, tame(info.pObjectName));
    }
}

VkResult set_name(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT* info) {
    if (info->objectType == VK_OBJECT_TYPE_BUFFER) {
        give_name(
            Locked { handle } -> buffers, *info, "buffer");
    } else if (info->objectType == VK_OBJECT_TYPE_IMAGE) {
        give_name(
            Locked { handle } -> images, *info, "image");
    } else if (info->objectType == VK_OBJECT_TYPE_DEVICE_MEMORY) {
        give_name(
            Locked { handle } -> memories, *info, "allocation");
    }
    return NEXT(vkSetDebugUtilsObjectNameEXT, handle)(handle, info);
}

} // namespace

Locked::Locked(const void* dispatchable) : device_{device_of(dispatchable)}, lock_{device_.mutex} {}

void note_instance(const VkInstanceCreateInfo& info, VkInstance instance, bool is_last_layer) {
    report(never_destroyed, subject_for(instance),
           "A VkInstance was never destroyed. Call vkDestroyInstance before the program ends.");
    if (switches_validation_off(info.pNext)) {
        report("validation-off", "", "vkCreateInstance switches some of validation's checks off.");
    }
    if (!is_last_layer) {
        report("validation-off", "", "vkCreateInstance put another layer below the inspector.");
    }
}

std::span<const Hook> device_hooks() {
    static const std::array hooks{
        HOOK(vkDestroyInstance, destroy_instance),
        HOOK(vkCreateDevice, create_device),
        HOOK(vkDestroyDevice, destroy_device),
        HOOK(vkSetDebugUtilsObjectNameEXT, set_name),
    };
    return hooks;
}

} // namespace inspector::host
