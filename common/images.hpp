/// \file
/// Storage images. Taught in \ref ch18.
#pragma once

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/mixed_set.hpp"

namespace vkw {

/// A 2D image with an allocation and a view of its own.
struct Image {
    VkExtent3D extent{};           ///< In texels.
    Handle<VkDeviceMemory> memory; ///< Device-local.
    Handle<VkImage> handle;        ///< For barriers and copies.
    Handle<VkImageView> view;      ///< For descriptors.
};

/// An image for shaders and copies, in the layout `UNDEFINED`.
/// Throws Skip if the device cannot store to that format.
Image create_image(const Context& gpu, VkExtent3D extent, VkFormat format,
                   VkImageUsageFlags more_usage = 0);

/// One half of an image's barrier: a use, and the layout that goes with it.
struct ImageUse {
    VkImageLayout layout{}; ///< How the texels are arranged.
    Use use;                ///< Who touches them, and how.
};

/// The image is new, or what it holds is no longer wanted and nothing is still using it.
constexpr ImageUse undefined{VK_IMAGE_LAYOUT_UNDEFINED, {}};

/// A copy writes it.
constexpr ImageUse copied_to{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, copy_write};

/// Compute shaders load from it and store to it.
constexpr ImageUse in_shaders{VK_IMAGE_LAYOUT_GENERAL, shader_read | shader_write};

/// A copy reads it.
constexpr ImageUse copied_from{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy_read};

/// Records a barrier that takes the image from one use and layout to the next.
void record_transition(VkCommandBuffer commands, const Image& image, ImageUse from, ImageUse to);

/// The same for an image that something else owns.
void record_transition(VkCommandBuffer commands, VkImage image, ImageUse from, ImageUse to);

/// The region of a copy between all of an image and a buffer with no gaps.
VkBufferImageCopy all_of(const Image& image);

/// The descriptor of a storage image, which must be #in_shaders when a dispatch uses it.
Descriptor storage_image(const Image& image);

/// An image that holds these texels, and is #in_shaders. It waits for the copy.
Image upload_image(const Context& gpu, VkExtent3D extent, VkFormat format,
                   std::span<const std::byte> texels);

/// Fills `texels` from an image that is #in_shaders, after every dispatch submitted so far.
void download_image(const Context& gpu, const Image& image, std::span<std::byte> texels);

/// Records the binding of a pipeline and its set, and enough workgroups of 8 by 8 for the image.
void record_dispatch_over(const Context& gpu, VkCommandBuffer commands, const Pipeline& pipeline,
                          const DescriptorSet& set, const Image& image);

} // namespace vkw
