#include "common/subgroups.hpp"

namespace vkw {

uint32_t require_subgroups(const Context& gpu, VkSubgroupFeatureFlags operations) {
    VkPhysicalDeviceSubgroupProperties subgroups{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                    .pNext = &subgroups};
    vkGetPhysicalDeviceProperties2(gpu.physical_device, &all);
    if ((subgroups.supportedOperations & operations) != operations) {
        throw Skip{"this device lacks some of the subgroup operations that the shader uses."};
    }
    return subgroups.subgroupSize;
}

} // namespace vkw
