#include "common/texels.hpp"

#include <fmt/format.h>

namespace vkw {

Handle<VkBufferView> create_view(const Context& gpu, const Buffer& buffer, VkFormat format,
                                 VkDeviceSize texel_bytes, VkFormatFeatureFlags feature) {
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(gpu.physical_device, format, &properties);
    if ((properties.bufferFeatures & feature) != feature) {
        throw Skip{fmt::format("{} cannot use format {} in a {} texel buffer.",
                               gpu.properties.deviceName, static_cast<int>(format),
                               feature == VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT ? "uniform"
                                                                                     : "storage")};
    }
    const uint32_t limit = gpu.properties.limits.maxTexelBufferElements;
    if (buffer.size / texel_bytes > limit) {
        throw Error{fmt::format("{} texels are too many: {} allows {} in a view "
                                "(maxTexelBufferElements).",
                                buffer.size / texel_bytes, gpu.properties.deviceName, limit)};
    }
    const VkBufferViewCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer.handle,
        .format = format,
        .range = VK_WHOLE_SIZE,
    };
    Handle<VkBufferView> view{gpu.device, vkDestroyBufferView};
    VKW_CHECK(vkCreateBufferView(gpu.device, &info, nullptr, view.put()));
    return view;
}

} // namespace vkw
