// Chapter 01: connect to Vulkan, switch validation on, and list the devices.

#include "common/error.hpp"
#include "common/handle.hpp"
#include "common/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace {

// [callback]
VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* /*user_data*/) {
    const char* rule = data->pMessageIdName != nullptr ? data->pMessageIdName : "(no ID)";
    fmt::print("caught: {}\n  {}\n", rule, data->pMessage);
    return VK_FALSE; // VK_TRUE is reserved for people who develop layers.
}

constexpr VkDebugUtilsMessengerCreateInfoEXT messenger_info{
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
    .pfnUserCallback = on_message,
};
// [callback]

// [count-then-fetch]
// `list` is one of Vulkan's vkEnumerate functions, and `owner` its first argument.
template <typename T, typename Function, typename Owner>
std::vector<T> count_then_fetch(Function list, Owner owner) {
    std::vector<T> items;
    VkResult fetch = VK_INCOMPLETE;
    while (fetch == VK_INCOMPLETE) { // The list grew between the two calls: count again.
        uint32_t count = 0;
        VKW_CHECK(list(owner, &count, nullptr));
        items.resize(count);
        fetch = list(owner, &count, items.data());
        items.resize(count); // It may have shrunk, too.
    }
    VKW_CHECK(fetch);
    return items;
}
// [count-then-fetch]

// [has-extension]
bool loader_offers(std::string_view extension) {
    const auto offered =
        count_then_fetch<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
    return std::ranges::any_of(offered,
                               [&](const auto& each) { return each.extensionName == extension; });
}
// [has-extension]

// [create-instance]
vkw::Handle<VkInstance> create_instance() {
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    std::vector<const char*> extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    VkInstanceCreateFlags flags = 0;
    // Drivers that fall short of full Vulkan, such as MoltenVK on macOS, hide until asked for.
    if (loader_offers(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }

    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "Chapter 01",
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = &messenger_info, // Hears vkCreateInstance and vkDestroyInstance themselves.
        .flags = flags,
        .pApplicationInfo = &application,
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    vkw::Handle<VkInstance> instance{vkDestroyInstance};
    VKW_CHECK(vkCreateInstance(&info, nullptr, instance.put()));
    return instance;
}
// [create-instance]

// [create-messenger]
vkw::Handle<VkDebugUtilsMessengerEXT> create_messenger(VkInstance instance) {
    // The loader does not export these two, so we ask for their addresses.
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));

    vkw::Handle<VkDebugUtilsMessengerEXT> messenger{instance, destroy};
    VKW_CHECK(create(instance, &messenger_info, nullptr, messenger.put()));
    return messenger;
}
// [create-messenger]

const char* type_name(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return "discrete";
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return "integrated";
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return "virtual";
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return "cpu";
    default:
        return "other";
    }
}

// [print-devices]
void print_devices(const std::vector<VkPhysicalDevice>& devices, const vkw::Options& options) {
    bool printed = false;
    for (std::size_t index = 0; index < devices.size(); ++index) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(devices[index], &properties);
        if (options.allows_device(index, properties.deviceName)) {
            fmt::print("device: {}, type {}, vendor {:#x}, driver {:#x}\n", properties.deviceName,
                       type_name(properties.deviceType), properties.vendorID,
                       properties.driverVersion);
            printed = true;
        }
    }
    if (!printed) {
        throw vkw::SetupError{devices.empty()
                                  ? "no driver has a device. ./workbook doctor says why."
                                  : "no device matches --device. Leave it out to list them all."};
    }
}
// [print-devices]

// [provoke]
void make_a_mistake(VkPhysicalDevice device) {
    // Wrong on purpose: the sType should end in PROPERTIES_2.
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    vkGetPhysicalDeviceProperties2(device, &properties);
}
// [provoke]

} // namespace

// [main-function]
int main(int argc, char** argv) {
    const vkw::Usage usage{"Lists the Vulkan devices, then provokes one validation message."};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto instance = create_instance();
        const auto messenger = create_messenger(instance);
        const auto devices =
            count_then_fetch<VkPhysicalDevice>(vkEnumeratePhysicalDevices, VkInstance{instance});
        print_devices(devices, options);
        make_a_mistake(devices.front());
    }); // Destroyed here, last made first: the messenger, then the instance.
}
// [main-function]
