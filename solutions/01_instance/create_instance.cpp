// 01_create_instance (fill). Write create_instance. The instance must
//
//   - carry the given application name,
//   - ask for Vulkan 1.3,
//   - enable the validation layer and the VK_EXT_debug_utils extension.
//
//   Try it:   ./workbook run 01_create_instance my-program
//   Check it: ./workbook check 01_create_instance

#include "common/error.hpp"
#include "common/handle.hpp"
#include "common/program.hpp"

#include <fmt/format.h>

namespace {

vkw::Handle<VkInstance> create_instance(const std::string& name) {
    vkw::Handle<VkInstance> instance{vkDestroyInstance};
    // SOLUTION
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = name.c_str(),
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = &extension,
    };
    VKW_CHECK(vkCreateInstance(&info, nullptr, instance.put()));
    // STARTER
    // // TODO: describe the application, describe the instance, and create it in instance.put().
    // END
    return instance;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Creates an instance.", {{"NAME", "The application's name"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto instance = create_instance(options.text(0, "exercise"));
        if (instance == VK_NULL_HANDLE) {
            throw vkw::Error{"create_instance returned no instance."};
        }
        uint32_t count = 0;
        VKW_CHECK(vkEnumeratePhysicalDevices(instance, &count, nullptr));
        fmt::print("devices: {}\n", count);
    });
}
