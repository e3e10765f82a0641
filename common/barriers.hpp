/// \file
/// Barriers between commands. Taught in \ref ch09.
#pragma once

#include <vulkan/vulkan.h>

namespace vkw {

/// One half of a barrier: who touches memory, and how.
struct Use {
    VkPipelineStageFlags2 stage{}; ///< Who.
    VkAccessFlags2 access{};       ///< How.
};

/// A compute shader reads a storage buffer.
constexpr Use shader_read{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                          VK_ACCESS_2_SHADER_STORAGE_READ_BIT};

/// A compute shader writes a storage buffer.
constexpr Use shader_write{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                           VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};

/// A copy reads its source.
constexpr Use copy_read{VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_READ_BIT};

/// A copy writes its destination.
constexpr Use copy_write{VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};

/// The CPU reads mapped memory.
constexpr Use host_read{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

/// Both uses at once, as in `shader_read | shader_write`.
constexpr Use operator|(Use a, Use b) {
    return {a.stage | b.stage, a.access | b.access};
}

/// Records a barrier for all memory, from earlier commands' `source` to later ones' `destination`.
void record_barrier(VkCommandBuffer commands, Use source, Use destination);

} // namespace vkw
