// Describes the devices as JSON, then makes one mistake. A check trusts the layers' silence only
// after they have reported this. It enables no layer itself, as a student's program need not.

#include "common/context.hpp"

#include <nlohmann/json.hpp>

#include <bit>
#include <iostream>

namespace {

using Json = nlohmann::json;

std::vector<std::string> extensions_of(VkPhysicalDevice device) {
    uint32_t count = 0;
    VKW_CHECK(vkEnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr));
    std::vector<VkExtensionProperties> extensions(count);
    VKW_CHECK(vkEnumerateDeviceExtensionProperties(device, nullptr, &count, extensions.data()));
    std::vector<std::string> names;
    names.reserve(count);
    for (const auto& extension : extensions) {
        names.emplace_back(extension.extensionName);
    }
    return names;
}

Json describe(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(device, &properties);
    Json facts{{"name", properties.deviceName},
               {"type", properties.deviceType},
               {"vendor", properties.vendorID},
               {"driver", properties.driverVersion},
               {"extensions", extensions_of(device)}};
    for (const auto& family : vkw::queue_families(device)) {
        facts["families"].push_back({{"flags", family.queueFlags}, {"queues", family.queueCount}});
    }
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        facts["memory_types"].push_back(memory.memoryTypes[type].propertyFlags);
    }
    return facts;
}

vkw::Handle<VkDevice> open(VkPhysicalDevice physical_device, uint32_t family) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    vkw::Handle<VkDevice> device{vkDestroyDevice};
    VKW_CHECK(vkCreateDevice(physical_device, &info, nullptr, device.put()));
    return device;
}

// Two writes with no barrier between them, recorded and never submitted.
void record_a_hazard(VkPhysicalDevice physical_device) {
    uint32_t family = 0;
    while ((vkw::queue_families(physical_device).at(family).queueFlags & VK_QUEUE_COMPUTE_BIT) ==
           0) {
        ++family;
    }
    const auto device = open(physical_device, family);
    const VkBufferCreateInfo buffer_info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                         .size = 4,
                                         .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    vkw::Handle<VkBuffer> buffer{device, vkDestroyBuffer};
    VKW_CHECK(vkCreateBuffer(device, &buffer_info, nullptr, buffer.put()));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    const VkMemoryAllocateInfo memory_info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = static_cast<uint32_t>(std::countr_zero(needs.memoryTypeBits))};
    vkw::Handle<VkDeviceMemory> memory{device, vkFreeMemory};
    VKW_CHECK(vkAllocateMemory(device, &memory_info, nullptr, memory.put()));
    VKW_CHECK(vkBindBufferMemory(device, buffer, memory, 0));

    const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                            .queueFamilyIndex = family};
    vkw::Handle<VkCommandPool> pool{device, vkDestroyCommandPool};
    VKW_CHECK(vkCreateCommandPool(device, &pool_info, nullptr, pool.put()));
    const VkCommandBufferAllocateInfo commands_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    VkCommandBuffer commands{};
    VKW_CHECK(vkAllocateCommandBuffers(device, &commands_info, &commands));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VKW_CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 1);
    vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 2);
    VKW_CHECK(vkEndCommandBuffer(commands));
}

void probe() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
    vkw::Handle<VkInstance> instance{vkDestroyInstance};
    VKW_CHECK(vkCreateInstance(&info, nullptr, instance.put()));
    uint32_t count = 0;
    VKW_CHECK(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    std::vector<VkPhysicalDevice> devices(count);
    VKW_CHECK(vkEnumeratePhysicalDevices(instance, &count, devices.data()));

    Json facts = Json::array();
    for (VkPhysicalDevice device : devices) {
        facts.push_back(describe(device));
    }
    record_a_hazard(devices.at(0));
    std::cout << facts << '\n';
}

} // namespace

int main() {
    try {
        probe();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
