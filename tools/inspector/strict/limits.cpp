// The least that a device may offer: minimum limits, and no optional feature that is in the way.

#include "tools/inspector/strict/stage.hpp"
#include "tools/inspector/switches.hpp"
#include "tools/inspector/unfollowed.hpp"

#include <array>

namespace inspector::strict {
namespace {

constexpr uint32_t version_1_4 = VK_MAKE_API_VERSION(0, 1, 4, 0);

// From the table "Required Limits" of the specification.
void lower_limits(VkPhysicalDeviceLimits& limits, bool is_1_4) {
    const auto lower = [&](uint32_t& limit, uint32_t in_1_3, uint32_t in_1_4 = 0) {
        limit = std::min(limit, is_1_4 && in_1_4 != 0 ? in_1_4 : in_1_3);
    };
    lower(limits.maxComputeWorkGroupInvocations, 128, 256);
    lower(limits.maxComputeWorkGroupSize[0], 128, 256);
    lower(limits.maxComputeWorkGroupSize[1], 128, 256);
    lower(limits.maxComputeWorkGroupSize[2], 64);
    for (uint32_t& count : limits.maxComputeWorkGroupCount) {
        lower(count, 65'535);
    }
    lower(limits.maxComputeSharedMemorySize, 16'384);
    lower(limits.maxPushConstantsSize, 128, 256);
    lower(limits.maxStorageBufferRange, 1U << 27);
    lower(limits.maxUniformBufferRange, 16'384, 65'536);
    lower(limits.maxImageDimension2D, 4096, 8192);
    lower(limits.maxTexelBufferElements, 65'536);
    lower(limits.maxBoundDescriptorSets, 4, 7);
    lower(limits.maxPerStageDescriptorStorageBuffers, 4);
    lower(limits.maxPerStageDescriptorUniformBuffers, 12, 15);
    lower(limits.maxPerStageDescriptorStorageImages, 4);
    lower(limits.maxPerStageDescriptorSampledImages, 16);
    lower(limits.maxDescriptorSetStorageBuffersDynamic, 4);
    lower(limits.maxDescriptorSetUniformBuffersDynamic, 8);
    lower(limits.maxMemoryAllocationCount, 4096);
    limits.minStorageBufferOffsetAlignment = widest_alignment;
    limits.minUniformBufferOffsetAlignment = widest_alignment;
    limits.minTexelBufferOffsetAlignment = widest_alignment;
    limits.timestampPeriod = strict_tick_period;
    limits.nonCoherentAtomSize = widest_alignment;
}

void make_strict(VkPhysicalDevice device, VkPhysicalDeviceProperties& properties) {
    const uint32_t real = properties.apiVersion;
    const bool is_1_4 = std::min({version_asked(device), real, newest_version}) >= version_1_4;
    if (real >= version_1_4 && !is_1_4) {
        properties.apiVersion = VK_API_VERSION_1_3 | VK_API_VERSION_PATCH(real);
    }
    lower_limits(properties.limits, is_1_4);
    properties.sparseProperties = {};
}

template <typename Properties>
void widen_texel_alignment(Properties* properties) {
    if (properties != nullptr) {
        properties->storageTexelBufferOffsetAlignmentBytes = widest_alignment;
        properties->uniformTexelBufferOffsetAlignmentBytes = widest_alignment;
        properties->storageTexelBufferOffsetSingleTexelAlignment = VK_FALSE;
        properties->uniformTexelBufferOffsetSingleTexelAlignment = VK_FALSE;
    }
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    NEXT(vkGetPhysicalDeviceProperties, device)(device, properties);
    make_strict(device, *properties);
}

void get_properties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
    NEXT(vkGetPhysicalDeviceProperties2, device)(device, properties);
    make_strict(device, properties->properties);
    widen_texel_alignment(find_output<VkPhysicalDeviceVulkan13Properties>(
        properties->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES));
    widen_texel_alignment(find_output<VkPhysicalDeviceTexelBufferAlignmentProperties>(
        properties->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TEXEL_BUFFER_ALIGNMENT_PROPERTIES));
}

// Validation judges an image's size by this answer, and not by the limit.
void lower_extent(VkPhysicalDevice device, VkImageType type, VkImageFormatProperties& format) {
    VkPhysicalDeviceProperties properties{};
    get_properties(device, &properties);
    if (type == VK_IMAGE_TYPE_2D) {
        for (uint32_t* side : {&format.maxExtent.width, &format.maxExtent.height}) {
            *side = std::min(*side, properties.limits.maxImageDimension2D);
        }
    }
}

VkResult get_image_format(VkPhysicalDevice device, VkFormat format, VkImageType type,
                          VkImageTiling tiling, VkImageUsageFlags usage, VkImageCreateFlags flags,
                          VkImageFormatProperties* properties) {
    const VkResult result = NEXT(vkGetPhysicalDeviceImageFormatProperties,
                                 device)(device, format, type, tiling, usage, flags, properties);
    lower_extent(device, type, *properties);
    return result;
}

VkResult get_image_format2(VkPhysicalDevice device, const VkPhysicalDeviceImageFormatInfo2* info,
                           VkImageFormatProperties2* properties) {
    const VkResult result =
        NEXT(vkGetPhysicalDeviceImageFormatProperties2, device)(device, info, properties);
    lower_extent(device, info->type, properties->imageFormatProperties);
    return result;
}

// No strict family binds sparse memory.
void drop_sparse(VkPhysicalDeviceFeatures& features) {
    features.sparseBinding = features.sparseResidencyBuffer = features.sparseResidencyImage2D =
        features.sparseResidencyImage3D = features.sparseResidency2Samples =
            features.sparseResidency4Samples = features.sparseResidency8Samples =
                features.sparseResidency16Samples = features.sparseResidencyAliased = VK_FALSE;
}

void get_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures* features) {
    NEXT(vkGetPhysicalDeviceFeatures, device)(device, features);
    drop_sparse(*features);
}

void get_features2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* features) {
    NEXT(vkGetPhysicalDeviceFeatures2, device)(device, features);
    drop_sparse(features->features);
}

VkResult enumerate_extensions(VkPhysicalDevice device, const char* layer, uint32_t* count,
                              VkExtensionProperties* extensions) {
    const auto enumerate = NEXT(vkEnumerateDeviceExtensionProperties, device);
    uint32_t total = 0;
    if (const VkResult result = enumerate(device, layer, &total, nullptr); result != VK_SUCCESS) {
        return result;
    }
    std::vector<VkExtensionProperties> all(total);
    enumerate(device, layer, &total, all.data());
    std::erase_if(all, [](const auto& each) { return is_unfollowed(each.extensionName); });
    return hand_out(all, count, extensions, [](auto& to, const auto& from) { to = from; });
}

} // namespace

std::span<const Hook> limit_hooks() {
    static const std::array hooks{
        HOOK(vkGetPhysicalDeviceProperties, get_properties),
        HOOK(vkGetPhysicalDeviceProperties2, get_properties2),
        HOOK(vkGetPhysicalDeviceImageFormatProperties, get_image_format),
        HOOK(vkGetPhysicalDeviceImageFormatProperties2, get_image_format2),
        HOOK(vkGetPhysicalDeviceFeatures, get_features),
        HOOK(vkGetPhysicalDeviceFeatures2, get_features2),
        HOOK(vkEnumerateDeviceExtensionProperties, enumerate_extensions),
    };
    return hooks;
}

} // namespace inspector::strict
