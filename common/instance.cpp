#include "common/instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace vkw {
namespace {

// [debug-only]
#ifdef NDEBUG
constexpr bool validate = false;
#else
constexpr bool validate = true;
#endif
// [debug-only]

Validation usual_validation() {
    const char* const asked = std::getenv("VKW_PRINTF");
    if (asked != nullptr && std::string_view{asked} == "1") {
        return Validation::shader_printf;
    }
    return validate ? Validation::on : Validation::off;
}

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* /*user_data*/) {
    if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT) {
        if (data->pMessageIdName != nullptr &&
            std::string_view{data->pMessageIdName}.ends_with("DEBUG-PRINTF")) {
            fmt::print("shader: {}\n", printed_by_shader(data->pMessage));
        }
        return VK_FALSE;
    }
    std::fflush(stdout);
    fmt::print(stderr, "validation: {}\n", data->pMessage);
    if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) {
        if (std::string_view{data->pMessage}.find("vkCreateShaderModule") != std::string::npos ||
            std::string_view{data->pMessage}.find("SPIR-V module") != std::string::npos) {
            fmt::print(stderr, "If the .spv file is damaged, delete it and build again.\n");
        }
        // The driver may crash on the bad call, and an exception cannot pass through its C code.
        std::_Exit(1);
    }
    return VK_FALSE;
}

template <typename Function>
Function load(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

} // namespace

Instance::Instance() : Instance{usual_validation()} {}

Instance::Instance(Handle<VkInstance> made, Handle<VkDebugUtilsMessengerEXT> its_messenger)
    : handle{std::move(made)}, messenger{std::move(its_messenger)} {}

Instance::Instance(std::vector<const char*> extensions)
    : Instance{usual_validation(), std::move(extensions)} {}

Instance::Instance(Validation validation, std::vector<const char*> extensions)
    : handle{vkDestroyInstance} {
    const bool is_validated = validation != Validation::off;
    const bool shaders_print = validation == Validation::shader_printf;
    std::vector<const char*> layers;
    VkInstanceCreateFlags flags = 0;
    if (is_validated) {
        layers.push_back("VK_LAYER_KHRONOS_validation");
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    }
    if (shaders_print) {
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    if (has_extension(
            enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
            VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }

    // A shader's lines come as information. The layer also warns of each feature that it adds.
    const VkDebugUtilsMessageSeverityFlagsEXT also_heard =
        shaders_print ? VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT
                      : VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
    const VkDebugUtilsMessengerCreateInfoEXT messenger_info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = also_heard | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
    };
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "Vulkan Compute Workbook",
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkValidationFeatureEnableEXT feature = VK_VALIDATION_FEATURE_ENABLE_DEBUG_PRINTF_EXT;
    const VkValidationFeaturesEXT features{
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &messenger_info,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &feature,
    };
    const void* const chain = shaders_print ? static_cast<const void*>(&features) : &messenger_info;
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = is_validated ? chain : nullptr,
        .flags = flags,
        .pApplicationInfo = &application,
        .enabledLayerCount = static_cast<uint32_t>(layers.size()),
        .ppEnabledLayerNames = layers.data(),
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    VKW_CHECK(vkCreateInstance(&info, nullptr, handle.put()));

    if (is_validated) {
        const auto create_messenger =
            load<PFN_vkCreateDebugUtilsMessengerEXT>(handle, "vkCreateDebugUtilsMessengerEXT");
        messenger = {handle, load<PFN_vkDestroyDebugUtilsMessengerEXT>(
                                 handle, "vkDestroyDebugUtilsMessengerEXT")};
        VKW_CHECK(create_messenger(handle, &messenger_info, nullptr, messenger.put()));
    }
}

std::vector<VkPhysicalDevice> physical_devices(VkInstance instance) {
    auto devices = enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance);
    if (devices.empty()) {
        throw SetupError{"no driver has a device. Install one that needs no GPU: lavapipe "
                         "(Debian: mesa-vulkan-drivers). ./workbook doctor says more."};
    }
    return devices;
}

VkPhysicalDevice first_allowed_device(VkInstance instance, const Options& options) {
    const auto devices = physical_devices(instance);
    for (std::size_t index = 0; index < devices.size(); ++index) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(devices[index], &properties);
        const auto extensions = enumerate<VkExtensionProperties>(
            vkEnumerateDeviceExtensionProperties, devices[index], nullptr);
        if (properties.apiVersion >= VK_API_VERSION_1_3 &&
            !has_extension(extensions, "VK_KHR_portability_subset") &&
            options.allows_device(index, properties.deviceName)) {
            return devices[index];
        }
    }
    throw SetupError{"no Vulkan 1.3 device matches --device. Chapter 01 lists the devices."};
}

std::string_view printed_by_shader(std::string_view message) {
    // Layer 1.3.239 ends its own words with a message ID and a bar, and later ones with a line.
    const auto id = message.find("MessageID = ");
    const std::string_view mark = id != std::string_view::npos ? " | " : "DebugPrintf:\n";
    const auto at = message.find(mark, id != std::string_view::npos ? id : 0);
    message.remove_prefix(at != std::string_view::npos ? at + mark.size() : 0);
    return message.substr(0, message.find_last_not_of('\n') + 1);
}

bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions,
                               [&](const auto& each) { return each.extensionName == name; });
}

} // namespace vkw
