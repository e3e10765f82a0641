// It leaves loading the layer to its user, prints a vector, and names the buffer last.

#include "more.h"

static VKAPI_ATTR VkBool32 VKAPI_CALL hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT type,
                                           const VkDebugUtilsMessengerCallbackDataEXT* data,
                                           void* unused) {
    (void)severity, (void)type, (void)unused;
    const char* line = strstr(data->pMessage, "watched");
    if (line) {
        printf("shader: %s\n", line);
    }
    return VK_FALSE;
}

int main(int argc, char** argv) {
    static float numbers[most_numbers];
    require(argc == 3, "an index and a file");
    const uint32_t count = read_numbers(argv[2], numbers);
    const VkValidationFeaturesEXT features = {
        VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, NULL, 1,
        &(VkValidationFeatureEnableEXT){VK_VALIDATION_FEATURE_ENABLE_DEBUG_PRINTF_EXT}};
    const char* extensions[] = {"VK_EXT_debug_utils", "VK_EXT_validation_features"};
    const Gpu gpu = open_gpu_with((VkInstanceCreateInfo){.pNext = &features,
                                                         .enabledExtensionCount = 2,
                                                         .ppEnabledExtensionNames = extensions},
                                  VK_API_VERSION_1_3, NULL);
#define LOAD(name) ((PFN_##name)vkGetInstanceProcAddr(gpu.instance, #name))
    VkDebugUtilsMessengerCreateInfoEXT listener = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        NULL,
        0,
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT,
        VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        hear};
    VkDebugUtilsMessengerEXT messenger;
    CHECK(LOAD(vkCreateDebugUtilsMessengerEXT)(gpu.instance, &listener, NULL, &messenger));

    const Buffer buffer = filled_buffer(&gpu, numbers, sizeof(float) * count);
    const Slot slot = storage(buffer);
    run_once(&gpu, make_kernel(&gpu, read_own_shader(argv[0], "16_debugging.spv"), 1, &slot), count,
             (uint32_t[4]){(uint32_t)strtoul(argv[1], NULL, 10)});
    VkDebugUtilsObjectNameInfoEXT name = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL,
                                          VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer.handle,
                                          "temperatures"};
    CHECK(LOAD(vkSetDebugUtilsObjectNameEXT)(gpu.device, &name));
    print_numbers(map(&gpu, buffer.memory, 0), count);
    destroy_buffer(&gpu, buffer);
    LOAD(vkDestroyDebugUtilsMessengerEXT)(gpu.instance, messenger, NULL);
    close_gpu(&gpu);
    return 0;
}
