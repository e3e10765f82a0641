/// \file
/// Asks a compiled shader for its group size and its layouts. Plumbing, explained in \ref ch17.
#pragma once

#include <vulkan/vulkan.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vkw {

/// Where one member of a struct lies.
struct Member {
    std::string name;  ///< As in the source.
    uint32_t offset{}; ///< From the start of the struct, in bytes.
    uint32_t size{};   ///< Of the member, or of one of its elements or columns.
    uint32_t count{1}; ///< How many elements or columns it has. 0 for an array of open length.
    uint32_t stride{}; ///< From one of them to the next. 0 if it is no array or matrix.
};

/// The members of a block, in order.
std::vector<Member> block_members(std::span<const uint32_t> spirv, std::string_view block);

/// The members of the struct that a block's first member is, or is an array of.
std::vector<Member> struct_members(std::span<const uint32_t> spirv, std::string_view block);

/// The shader's `local_size`. It is all zeros if specialization constants decide it.
VkExtent3D group_size(std::span<const uint32_t> spirv);

} // namespace vkw
