// 01_leaked_messenger (fix). This program owns its handles by hand, and gets one of them wrong.
// Make it end without a validation message. It must still create its messenger.
//
//   Try it:   ./workbook run 01_leaked_messenger
//   Check it: ./workbook check 01_leaked_messenger

#include "common/error.hpp"
#include "common/program.hpp"

#include <fmt/format.h>

namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* /*user_data*/) {
    fmt::print("caught: {}\n", data->pMessage);
    return VK_FALSE;
}

void count_devices(const vkw::Options& /*options*/) {
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = &extension,
    };
    VkInstance instance{};
    VKW_CHECK(vkCreateInstance(&info, nullptr, &instance));

    const VkDebugUtilsMessengerCreateInfoEXT messenger_info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
    };
    const auto create_messenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    VkDebugUtilsMessengerEXT messenger{};
    VKW_CHECK(create_messenger(instance, &messenger_info, nullptr, &messenger));

    uint32_t count = 0;
    VKW_CHECK(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    fmt::print("devices: {}\n", count);

    vkDestroyInstance(instance, nullptr);
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(argc, argv, {"Counts the devices."}, count_devices);
}
