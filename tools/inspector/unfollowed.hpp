// Extensions that reach memory or queues in ways that the inspector cannot follow. The strict
// device does not offer them. On a native one, enabling one ends the host checks.
#pragma once

#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace inspector {

inline bool is_unfollowed(std::string_view extension) {
    constexpr std::array beginnings{
        "VK_KHR_external_memory_",
        "VK_EXT_external_memory_",
        "VK_NV_external_",
        "VK_KHR_external_semaphore_",
        "VK_KHR_external_fence_",
        "VK_EXT_image_drm_format_modifier",
        "VK_EXT_map_memory_placed",
        "VK_EXT_zero_initialize_device_memory",
        "VK_AMD_buffer_marker",
        "VK_KHR_video_",
        "VK_NV_optical_flow",
        "VK_KHR_performance_query",
        "VK_INTEL_performance_query",
        "VK_NV_device_diagnostic_checkpoints",
        "VK_NV_low_latency2",
#ifndef VK_VERSION_1_4 // These add spellings of calls that older headers lack.
        "VK_KHR_map_memory2",
        "VK_KHR_maintenance5",
        "VK_KHR_maintenance6",
#endif
    };
    return std::ranges::any_of(beginnings,
                               [&](const char* start) { return extension.starts_with(start); });
}

// The newest version of Vulkan whose calls the inspector was built to know.
constexpr uint32_t newest_version =
    VK_MAKE_API_VERSION(0, 1, VK_API_VERSION_MINOR(VK_HEADER_VERSION_COMPLETE), 0xFFF);

} // namespace inspector
