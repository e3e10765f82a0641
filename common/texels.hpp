/// \file
/// Formatted views of a buffer. Taught in \ref ch11.
#pragma once

#include "common/buffer.hpp"

namespace vkw {

/// A view of all of a buffer, as texels of `texel_bytes` each, for a shader to use as `feature`.
/// Throws Skip if the format lacks that feature, and an Error if there are too many texels.
Handle<VkBufferView> create_view(const Context& gpu, const Buffer& buffer, VkFormat format,
                                 VkDeviceSize texel_bytes, VkFormatFeatureFlags feature);

} // namespace vkw
