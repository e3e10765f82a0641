#include "common/names.hpp"

namespace vkw {

void set_name(const Context& gpu, const Buffer& buffer, const char* name) {
    if (gpu.instance.messenger == VK_NULL_HANDLE) {
        return;
    }
    const auto set_object_name = reinterpret_cast<PFN_vkSetDebugUtilsObjectNameEXT>(
        vkGetInstanceProcAddr(gpu.instance.handle, "vkSetDebugUtilsObjectNameEXT"));
    const VkDebugUtilsObjectNameInfoEXT info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = VK_OBJECT_TYPE_BUFFER,
        .objectHandle = reinterpret_cast<uint64_t>(static_cast<VkBuffer>(buffer.handle)),
        .pObjectName = name,
    };
    VKW_CHECK(set_object_name(gpu.device, &info));
}

} // namespace vkw
