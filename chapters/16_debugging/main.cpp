// Chapter 16: let a shader print, and give objects names that findings can use.

#include "common/commands.hpp"
#include "common/numbers.hpp"
#include "common/push_constants.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace {

// [on-message]
VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* /*user_data*/) {
    const std::string_view message = data->pMessage;
    if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) {
        fmt::print(stderr, "validation: {}\n", message);
        if (message.find("SPIR-V") != std::string::npos) {
            fmt::print(stderr, "If the .spv file is damaged, delete it and build again.\n");
        }
        std::_Exit(1);
    }
    if (data->pMessageIdName != nullptr &&
        std::string_view{data->pMessageIdName}.ends_with("DEBUG-PRINTF")) {
        fmt::print("shader: {}\n", vkw::printed_by_shader(message));
    }
    return VK_FALSE;
}
// [on-message]

template <typename Function>
Function load(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

// As in chapter 01.
VkInstanceCreateFlags ask_for_portability(std::vector<const char*>& extensions) {
    const auto offered =
        vkw::enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
    if (!vkw::has_extension(offered, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        return 0;
    }
    extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    return VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
}

vkw::Instance create_printing_instance() {
    // [listen]
    const VkDebugUtilsMessengerCreateInfoEXT messenger_info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
    };
    // [listen]

    // [printf]
    const VkValidationFeatureEnableEXT feature = VK_VALIDATION_FEATURE_ENABLE_DEBUG_PRINTF_EXT;
    const VkValidationFeaturesEXT features{
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &messenger_info,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &feature,
    };
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    std::vector extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                           VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkInstanceCreateFlags flags = ask_for_portability(extensions);
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = &features,
        .flags = flags,
        .pApplicationInfo = &application,
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    // [printf]
    vkw::Handle<VkInstance> instance{vkDestroyInstance};
    VKW_CHECK(vkCreateInstance(&info, nullptr, instance.put()));

    const auto create_messenger =
        load<PFN_vkCreateDebugUtilsMessengerEXT>(instance, "vkCreateDebugUtilsMessengerEXT");
    vkw::Handle<VkDebugUtilsMessengerEXT> messenger{
        instance,
        load<PFN_vkDestroyDebugUtilsMessengerEXT>(instance, "vkDestroyDebugUtilsMessengerEXT")};
    VKW_CHECK(create_messenger(instance, &messenger_info, nullptr, messenger.put()));
    return {std::move(instance), std::move(messenger)};
}

// [name]
void set_name(const vkw::Context& gpu, VkBuffer buffer, const char* name) {
    const VkDebugUtilsObjectNameInfoEXT info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = VK_OBJECT_TYPE_BUFFER,
        .objectHandle = reinterpret_cast<uint64_t>(buffer),
        .pObjectName = name,
    };
    const auto set_object_name =
        load<PFN_vkSetDebugUtilsObjectNameEXT>(gpu.instance.handle, "vkSetDebugUtilsObjectNameEXT");
    VKW_CHECK(set_object_name(gpu.device, &info));
}
// [name]

void convert(const vkw::Options& options) {
    const auto celsius = vkw::numbers_from_file(options, 1, {20, 0, -40, 100});
    const uint32_t watched = options.whole(0, 0, 0, static_cast<uint32_t>(celsius.size() - 1));
    // [convert]
    const vkw::Context gpu{options, create_printing_instance()};
    const auto buffer = vkw::create_buffer(gpu, celsius);
    set_name(gpu, buffer.handle, "temperatures");
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "fahrenheit.spv", sizeof(watched));
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        if (options.has("--mistake")) {
            vkCmdFillBuffer(commands, buffer.handle, 0, VK_WHOLE_SIZE, 0);
        }
        vkw::record_push(commands, pipeline, watched);
        vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, celsius.size(), 64));
        vkw::record_host_barrier(commands);
    });
    vkw::submit_and_wait(gpu, recording);
    // [convert]
    vkw::print_numbers("out:", vkw::read<float>(buffer));
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Converts Celsius to Fahrenheit, and has one invocation say what it did.",
        {{"INDEX", "The invocation to watch (default: 0)"},
         {"FILE", "A text file of numbers (default: 20 0 -40 100)"},
         {"--mistake", "Break a rule, to have a finding to read"}}};
    return vkw::run(argc, argv, usage, convert);
}
