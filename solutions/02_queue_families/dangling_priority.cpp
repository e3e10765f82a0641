// 02_dangling_priority (fix). The queue should get the priority that is on the command line.
// What it gets is whatever happens to be in memory. Find out why, and fix it.
//
//   Try it:   ./workbook run 02_dangling_priority 0.5
//   Check it: ./workbook check 02_dangling_priority

#include "common/instance.hpp"
#include "common/numbers.hpp"

#include <fmt/format.h>

namespace {

VkDeviceQueueCreateInfo describe_queues(uint32_t family, const std::vector<float>& priorities) {
    return {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = family,
        .queueCount = static_cast<uint32_t>(priorities.size()),
        .pQueuePriorities = priorities.data(),
    };
}

void open_device(VkPhysicalDevice physical_device, uint32_t family, float priority) {
    // SOLUTION
    const std::vector<float> priorities{priority}; // Named, so that it outlives vkCreateDevice.
    const VkDeviceQueueCreateInfo queue_info = describe_queues(family, priorities);
    // STARTER
    // const VkDeviceQueueCreateInfo queue_info = describe_queues(family, {priority});
    // END
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue_info,
    };
    vkw::Handle<VkDevice> device{vkDestroyDevice};
    VKW_CHECK(vkCreateDevice(physical_device, &info, nullptr, device.put()));
    VkQueue queue{};
    vkGetDeviceQueue(device, family, 0, &queue);
    fmt::print("chosen: {}\n", family);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Opens the first device.", {{"PRIORITY", "From 0 to 1 (default: 1)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Instance instance;
        VkPhysicalDevice device = vkw::first_allowed_device(instance.handle, options);
        uint32_t count = 0;
        vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
        std::vector<VkQueueFamilyProperties> families(count);
        vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
        uint32_t family = 0;
        while ((families.at(family).queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
            ++family;
        }
        open_device(device, family, vkw::numbers_from_arguments(options, {1})[0]);
    });
}
