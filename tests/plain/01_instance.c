// A Vulkan 1.0 instance, another mistake, the mistake first, and the facts in another order.

#include "plain.h"

static VKAPI_ATTR VkBool32 VKAPI_CALL hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT type,
                                           const VkDebugUtilsMessengerCallbackDataEXT* data,
                                           void* user) {
    (void)severity, (void)type, (void)user;
    printf("caught: [%s]\n", data->pMessageIdName);
    return VK_FALSE;
}

int main(void) {
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const char* extension = "VK_EXT_debug_utils";
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, NULL, 0, NULL, 1, &layer, 1, &extension};
    VkInstance instance;
    CHECK(vkCreateInstance(&info, NULL, &instance));
    VkDebugUtilsMessengerCreateInfoEXT listen = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        NULL,
        0,
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        hear};
    VkDebugUtilsMessengerEXT messenger;
    CHECK(((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        instance, "vkCreateDebugUtilsMessengerEXT"))(instance, &listen, NULL, &messenger));

    VkPhysicalDevice devices[16];
    uint32_t count = 16;
    CHECK(vkEnumeratePhysicalDevices(instance, &count, devices));
    VkImageFormatProperties unused;
    const VkImageUsageFlags no_usage = 0;
    (void)vkGetPhysicalDeviceImageFormatProperties(devices[0], VK_FORMAT_R8_UNORM, VK_IMAGE_TYPE_2D,
                                                   VK_IMAGE_TILING_OPTIMAL, no_usage, 0, &unused);

    const char* types[] = {"Other", "Integrated GPU", "Discrete GPU", "Virtual GPU", "CPU"};
    for (uint32_t i = 0; i < count; ++i) {
        VkPhysicalDeviceProperties facts;
        vkGetPhysicalDeviceProperties(devices[i], &facts);
        printf("  device: driver=%u vendor=%u (%s) \"%s\"\n", facts.driverVersion, facts.vendorID,
               types[facts.deviceType], facts.deviceName);
    }
    ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger, NULL);
    vkDestroyInstance(instance, NULL);
    return 0;
}
