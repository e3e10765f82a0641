// Chapter 02: pick a device and a queue family that can compute, and open the device.

#include "common/instance.hpp"
#include "common/program.hpp"

#include <fmt/format.h>

#include <optional>

namespace {

// [families]
std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device) {
    // Count-then-fetch, but this list cannot change, so there is no VkResult and no loop.
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    return families;
}

std::optional<uint32_t> find_compute_family(VkPhysicalDevice device) {
    const auto families = queue_families(device);
    for (uint32_t index = 0; index < families.size(); ++index) {
        if ((families[index].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0) {
            return index;
        }
    }
    return std::nullopt;
}
// [families]

int rank(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

// [pick-device]
struct Choice {
    VkPhysicalDevice device{};
    uint32_t family{};
};

Choice pick_device(VkInstance instance, const vkw::Options& options) {
    const auto devices = vkw::physical_devices(instance);
    Choice best;
    int best_rank = -1;
    for (std::size_t index = 0; index < devices.size(); ++index) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(devices[index], &properties);
        const auto family = find_compute_family(devices[index]);
        const bool usable = family && properties.apiVersion >= VK_API_VERSION_1_3 &&
                            options.allows_device(index, properties.deviceName);
        if (usable && rank(properties.deviceType) > best_rank) {
            best = {devices[index], *family};
            best_rank = rank(properties.deviceType);
        }
    }
    if (best_rank < 0) {
        throw vkw::SetupError{"no device that --device allows can compute with Vulkan 1.3. "
                              "Chapter 01 lists the devices."};
    }
    return best;
}
// [pick-device]

// [print-families]
void print_families(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(device, &properties);
    fmt::print("device: {}\n        index  queues  can do\n", properties.deviceName);

    const auto families = queue_families(device);
    for (std::size_t index = 0; index < families.size(); ++index) {
        const auto word = [&](VkQueueFlags bit, const char* name) {
            return (families[index].queueFlags & bit) != 0 ? name : "";
        };
        fmt::print("family: {:5}  {:6} {}{}{}\n", index, families[index].queueCount,
                   word(VK_QUEUE_GRAPHICS_BIT, " graphics"), word(VK_QUEUE_COMPUTE_BIT, " compute"),
                   word(VK_QUEUE_TRANSFER_BIT, " transfer"));
    }
}
// [print-families]

// [extensions-needed]
std::vector<const char*> required_extensions(VkPhysicalDevice device) {
    // A device that offers this one falls short of full Vulkan, and we must say that we know.
    const char* const subset = "VK_KHR_portability_subset";
    const auto offered = vkw::enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties,
                                                               device, nullptr);
    return vkw::has_extension(offered, subset) ? std::vector{subset} : std::vector<const char*>{};
}
// [extensions-needed]

// [create-device]
vkw::Handle<VkDevice> create_device(const Choice& choice) {
    const float priority = 1.0F; // One for each queue. It must live until vkCreateDevice returns.
    const VkDeviceQueueCreateInfo queue_info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = choice.family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    // Every Vulkan 1.3 device has this feature, but it stays off until we enable it.
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .synchronization2 = VK_TRUE,
    };
    const auto extensions = required_extensions(choice.device);
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue_info,
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    vkw::Handle<VkDevice> device{vkDestroyDevice};
    VKW_CHECK(vkCreateDevice(choice.device, &info, nullptr, device.put()));
    return device;
}
// [create-device]

} // namespace

// [main-function]
int main(int argc, char** argv) {
    const vkw::Usage usage{"Lists a device's queue families, and opens it with a compute queue."};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Instance instance; // Chapter 01
        const Choice choice = pick_device(instance.handle, options);
        print_families(choice.device);
        const auto device = create_device(choice);

        VkQueue queue{}; // The device made it, and the device will destroy it.
        vkGetDeviceQueue(device, choice.family, 0, &queue);
        fmt::print("chosen: {}\n", choice.family);
    });
}
// [main-function]
