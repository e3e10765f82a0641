// The formats of texel buffers and images.
#pragma once

#include <vulkan/vulkan.h>

#include <string>

namespace inspector::host {

// In bytes.
uint64_t texel_size(VkFormat format);

// Reports a storage texel buffer or image whose qualifier, by SPIR-V's number, is not its view's format.
void judge_format(const std::string& place, uint32_t qualifier, VkFormat view);

} // namespace inspector::host
