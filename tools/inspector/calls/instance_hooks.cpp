// Instances, messengers and devices.

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/log.hpp"
#include "tools/inspector/switches.hpp"

#include <array>
#include <bit>
#include <cstdlib>

namespace inspector::calls {
namespace {

void destroy_instance(VkInstance instance, const VkAllocationCallbacks* allocator) {
    log("vkDestroyInstance", {{"id", id(instance)}});
    NEXT(vkDestroyInstance, instance)(instance, allocator);
}

VkResult enumerate_devices(VkInstance instance, uint32_t* count, VkPhysicalDevice* devices) {
    const auto enumerate = NEXT(vkEnumeratePhysicalDevices, instance);
    const char* const only = std::getenv(device_variable);
    if (only == nullptr) {
        return enumerate(instance, count, devices);
    }
    const std::size_t index = std::strtoul(only, nullptr, 10);
    std::vector<VkPhysicalDevice> all(index + 1);
    auto fetched = static_cast<uint32_t>(all.size());
    if (enumerate(instance, &fetched, all.data()) < 0 || fetched != all.size()) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    if (devices != nullptr) {
        if (*count == 0) {
            return VK_INCOMPLETE;
        }
        devices[0] = all[index];
    }
    *count = 1;
    return VK_SUCCESS;
}

VkResult create_messenger(VkInstance instance, const VkDebugUtilsMessengerCreateInfoEXT* info,
                          const VkAllocationCallbacks* allocator,
                          VkDebugUtilsMessengerEXT* messenger) {
    return log_creation(
        "vkCreateDebugUtilsMessengerEXT",
        NEXT(vkCreateDebugUtilsMessengerEXT, instance)(instance, info, allocator, messenger),
        messenger, {{"severities", info->messageSeverity}, {"types", info->messageType}});
}

constexpr VkFormatFeatureFlags storage_texels = VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT;

void get_format(VkPhysicalDevice device, VkFormat format, VkFormatProperties* properties) {
    NEXT(vkGetPhysicalDeviceFormatProperties, device)(device, format, properties);
    if (std::getenv(no_texel_formats_variable) != nullptr) {
        properties->bufferFeatures &= ~storage_texels;
    }
}

void get_format2(VkPhysicalDevice device, VkFormat format, VkFormatProperties2* properties) {
    NEXT(vkGetPhysicalDeviceFormatProperties2, device)(device, format, properties);
    if (std::getenv(no_texel_formats_variable) != nullptr) {
        properties->formatProperties.bufferFeatures &= ~storage_texels;
        if (const auto* wide = find_in_chain<VkFormatProperties3>(
                properties->pNext, VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3)) {
            const_cast<VkFormatProperties3*>(wide)->bufferFeatures &=
                ~VkFormatFeatureFlags2{storage_texels};
        }
    }
}

VkResult set_name(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
    const bool is_buffer = info->objectType == VK_OBJECT_TYPE_BUFFER;
    log("vkSetDebugUtilsObjectNameEXT",
        {{"type", info->objectType},
         {"buffer", is_buffer ? number_of(typeid(VkBuffer), info->objectHandle, false) : 0},
         {"name", info->pObjectName != nullptr ? info->pObjectName : ""}});
    return NEXT(vkSetDebugUtilsObjectNameEXT, device)(device, info);
}

void destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
    log("vkDestroyDevice", {{"id", id(device)}});
    NEXT(vkDestroyDevice, device)(device, allocator);
}

bool enables_synchronization2(const void* chain) {
    const auto* core = find_in_chain<VkPhysicalDeviceVulkan13Features>(
        chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    const auto* alone = find_in_chain<VkPhysicalDeviceSynchronization2Features>(
        chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES);
    return (core != nullptr && core->synchronization2 == VK_TRUE) ||
           (alone != nullptr && alone->synchronization2 == VK_TRUE);
}

// VkPhysicalDeviceFeatures as the array of VkBool32 that it is.
Json core_features(const VkDeviceCreateInfo& info) {
    const auto* chained = find_in_chain<VkPhysicalDeviceFeatures2>(
        info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const auto* features = chained != nullptr ? &chained->features : info.pEnabledFeatures;
    using Flags = std::array<VkBool32, sizeof(VkPhysicalDeviceFeatures) / sizeof(VkBool32)>;
    return features != nullptr ? std::bit_cast<Flags>(*features) : Flags{};
}

VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
    const auto describe = [](const VkDeviceQueueCreateInfo& queues) {
        return Json{{"family", queues.queueFamilyIndex},
                    {"priorities", values(queues.pQueuePriorities, queues.queueCount)}};
    };
    return log_creation(
        "vkCreateDevice",
        NEXT(vkCreateDevice, physical_device)(physical_device, info, allocator, device), device,
        {{"queues", each(info->pQueueCreateInfos, info->queueCreateInfoCount, describe)},
         {"features", core_features(*info)},
         {"synchronization2", enables_synchronization2(info->pNext)}});
}

} // namespace

void log_instance(const VkInstanceCreateInfo& info, VkInstance instance) {
    const VkApplicationInfo application =
        info.pApplicationInfo != nullptr ? *info.pApplicationInfo : VkApplicationInfo{};
    log("vkCreateInstance",
        {{"id", new_id(instance)},
         {"application",
          application.pApplicationName != nullptr ? application.pApplicationName : ""},
         {"api_version", application.apiVersion},
         {"flags", info.flags},
         {"layers", values(info.ppEnabledLayerNames, info.enabledLayerCount)},
         {"extensions", values(info.ppEnabledExtensionNames, info.enabledExtensionCount)}});
}

std::span<const Hook> instance_hooks() {
    static const std::array hooks{
        HOOK(vkDestroyInstance, destroy_instance),
        HOOK(vkEnumeratePhysicalDevices, enumerate_devices),
        HOOK(vkGetPhysicalDeviceFormatProperties, get_format),
        HOOK(vkGetPhysicalDeviceFormatProperties2, get_format2),
        HOOK(vkCreateDebugUtilsMessengerEXT, create_messenger),
        HOOK(vkCreateDevice, create_device),
        HOOK(vkSetDebugUtilsObjectNameEXT, set_name),
        HOOK(vkDestroyDevice, destroy_device),
    };
    return hooks;
}

} // namespace inspector::calls
