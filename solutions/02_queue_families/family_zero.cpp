// 02_family_zero (fix). pick_family is right on this machine, and on most. Make it right on all:
// it should return a family that can compute, or nothing if there is none.
//
// Arguments describe a made-up device, one family each: T2 is two queues that transfer, and GC1 one
// that does graphics and compute.
//
//   Try it:   ./workbook run 02_family_zero T2 GC1
//   Check it: ./workbook check 02_family_zero

#include "common/instance.hpp"
#include "common/made_up.hpp"

#include <fmt/format.h>

#include <optional>

namespace {

std::optional<uint32_t> pick_family(const std::vector<VkQueueFamilyProperties>& families) {
    for (uint32_t index = 0; index < families.size(); ++index) {
        // SOLUTION
        if ((families[index].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0) {
            return index;
        }
        // STARTER
        // if (families[index].queueCount > 0) {
        //     return index;
        // }
        // END
    }
    return std::nullopt;
}

std::vector<VkQueueFamilyProperties> real_families(VkPhysicalDevice device) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    return families;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Picks a queue family that can compute.",
                           {{"FAMILY...", "Made-up families (default: the real device's)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Instance instance;
        const auto family =
            pick_family(options.arguments.empty()
                            ? real_families(vkw::first_allowed_device(instance.handle, options))
                            : vkw::made_up_families(options.arguments));
        fmt::print("chosen: {}\n", family ? std::to_string(*family) : "none");
    });
}
