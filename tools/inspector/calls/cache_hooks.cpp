// Logs what goes into a pipeline cache, and what comes out.

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/log.hpp"

#include <array>

namespace inspector::calls {
namespace {

Json summary_of(const void* data, size_t size) {
    const std::string_view bytes{static_cast<const char*>(data), data != nullptr ? size : 0};
    return {{"size", size}, {"hash", std::hash<std::string_view>{}(bytes)}};
}

VkResult create_cache(VkDevice device, const VkPipelineCacheCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkPipelineCache* cache) {
    return log_creation("vkCreatePipelineCache",
                        NEXT(vkCreatePipelineCache, device)(device, info, allocator, cache), cache,
                        {{"data", summary_of(info->pInitialData, info->initialDataSize)}});
}

VkResult get_cache_data(VkDevice device, VkPipelineCache cache, size_t* size, void* data) {
    const VkResult result = NEXT(vkGetPipelineCacheData, device)(device, cache, size, data);
    if (data != nullptr && result == VK_SUCCESS) {
        log("vkGetPipelineCacheData", {{"data", summary_of(data, *size)}});
    }
    return result;
}

} // namespace

std::span<const Hook> cache_hooks() {
    static const std::array hooks{
        HOOK(vkCreatePipelineCache, create_cache),
        HOOK(vkGetPipelineCacheData, get_cache_data),
    };
    return hooks;
}

} // namespace inspector::calls
