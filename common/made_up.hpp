/// \file
/// Devices described on the command line, for exercises about devices that you do not own.
/// Plumbing.
#pragma once

#include <vulkan/vulkan.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vkw {

/// One queue family a word. `GCT16` is 16 queues that do graphics, compute and transfer.
std::vector<VkQueueFamilyProperties> made_up_families(std::span<const std::string> words);

/// Memory flags from letters: `D` device-local, `V` host-visible, `C` coherent and `K` cached.
/// A `0` is no flags.
VkMemoryPropertyFlags made_up_memory_flags(std::string_view letters);

/// One memory type a word, each as for made_up_memory_flags(), all on one heap.
VkPhysicalDeviceMemoryProperties made_up_memory(std::span<const std::string> words);

} // namespace vkw
