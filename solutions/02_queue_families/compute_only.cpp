// 02_compute_only (build). A family that computes and does not draw lets compute work run beside
// a desktop's drawing. Choose such a family if there is one, and otherwise any that computes. Take
// two of its queues, or one if it has no more. Print
//
//   chosen: FAMILY        (or "chosen: none", and nothing else)
//   queues: COUNT
//
// With arguments, choose among vkw::made_up_families(options.arguments), and stop there. Without,
// choose among the real device's families, then open it with those queues.
//
//   Try it:   ./workbook run 02_compute_only GCT16 T2 CT8
//   Check it: ./workbook check 02_compute_only

#include "common/instance.hpp"
#include "common/made_up.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace {

// SOLUTION
std::vector<VkQueueFamilyProperties> real_families(VkPhysicalDevice device) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    return families;
}

std::optional<uint32_t> pick_family(const std::vector<VkQueueFamilyProperties>& families) {
    std::optional<uint32_t> fallback;
    for (uint32_t index = 0; index < families.size(); ++index) {
        const VkQueueFlags flags = families[index].queueFlags;
        if ((flags & VK_QUEUE_COMPUTE_BIT) == 0) {
            continue;
        }
        if ((flags & VK_QUEUE_GRAPHICS_BIT) == 0) {
            return index;
        }
        fallback = fallback.value_or(index);
    }
    return fallback;
}

void open_device(VkPhysicalDevice physical_device, uint32_t family, uint32_t count) {
    const std::vector<float> priorities(count, 1.0F);
    const VkDeviceQueueCreateInfo queue_info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = family,
        .queueCount = count,
        .pQueuePriorities = priorities.data(),
    };
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue_info,
    };
    vkw::Handle<VkDevice> device{vkDestroyDevice};
    VKW_CHECK(vkCreateDevice(physical_device, &info, nullptr, device.put()));
    std::vector<VkQueue> queues(count);
    for (uint32_t index = 0; index < count; ++index) {
        vkGetDeviceQueue(device, family, index, &queues[index]);
    }
}

// END
void choose_queues(const vkw::Options& options) {
    const vkw::Instance instance;
    VkPhysicalDevice physical_device = vkw::first_allowed_device(instance.handle, options);
    // SOLUTION
    const bool is_real = options.arguments.empty();
    const auto families =
        is_real ? real_families(physical_device) : vkw::made_up_families(options.arguments);
    const auto family = pick_family(families);
    if (!family) {
        fmt::print("chosen: none\n");
        return;
    }
    const uint32_t count = std::min(families[*family].queueCount, 2U);
    if (is_real) {
        open_device(physical_device, *family, count);
    }
    fmt::print("chosen: {}\nqueues: {}\n", *family, count);
    // STARTER
    // // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prefers a queue family that only computes.",
                           {{"FAMILY...", "Made-up families (default: the real device's)"}}};
    return vkw::run(argc, argv, usage, choose_queues);
}
