#include "common/images.hpp"

#include "common/grid.hpp"

namespace vkw {
namespace {

constexpr VkImageSubresourceRange everything{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

Buffer create_staging_buffer(const Context& gpu, VkDeviceSize bytes, VkBufferUsageFlags usage) {
    return create_buffer(gpu, bytes, usage,
                         VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                             VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

void give_memory(const Context& gpu, Image& image) {
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(gpu.device, image.handle, &needs);
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex =
            find_memory_type(memory, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT),
    };
    VKW_CHECK(vkAllocateMemory(gpu.device, &info, nullptr, image.memory.put()));
    VKW_CHECK(vkBindImageMemory(gpu.device, image.handle, image.memory, 0));
}

} // namespace

Image create_image(const Context& gpu, VkExtent3D extent, VkFormat format,
                   VkImageUsageFlags more_usage) {
    VkFormatProperties features{};
    vkGetPhysicalDeviceFormatProperties(gpu.physical_device, format, &features);
    if ((features.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) == 0) {
        throw Skip{std::string{gpu.properties.deviceName} +
                   " has no storage images of this format."};
    }
    Image image{extent,
                {gpu.device, vkFreeMemory},
                {gpu.device, vkDestroyImage},
                {gpu.device, vkDestroyImageView}};
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = extent,
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT | more_usage,
        .initialLayout = VK_IMAGE_LAYOUT_UNDEFINED,
    };
    VKW_CHECK(vkCreateImage(gpu.device, &info, nullptr, image.handle.put()));
    give_memory(gpu, image);
    const VkImageViewCreateInfo view_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = everything,
    };
    VKW_CHECK(vkCreateImageView(gpu.device, &view_info, nullptr, image.view.put()));
    return image;
}

void record_transition(VkCommandBuffer commands, const Image& image, ImageUse from, ImageUse to) {
    record_transition(commands, static_cast<VkImage>(image.handle), from, to);
}

void record_transition(VkCommandBuffer commands, VkImage image, ImageUse from, ImageUse to) {
    const VkImageMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = from.use.stage,
        .srcAccessMask = from.use.access,
        .dstStageMask = to.use.stage,
        .dstAccessMask = to.use.access,
        .oldLayout = from.layout,
        .newLayout = to.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = everything,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .imageMemoryBarrierCount = 1,
        .pImageMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

VkBufferImageCopy all_of(const Image& image) {
    return {.imageSubresource{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = image.extent};
}

Descriptor storage_image(const Image& image) {
    return {.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
            .image{.imageView = image.view, .imageLayout = in_shaders.layout}};
}

Image upload_image(const Context& gpu, VkExtent3D extent, VkFormat format,
                   std::span<const std::byte> texels) {
    Image image = create_image(gpu, extent, format);
    const Buffer staging =
        create_staging_buffer(gpu, texels.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    write_bytes(staging, texels);
    const Commands recording = record_commands(gpu, [&](VkCommandBuffer commands) {
        const VkBufferImageCopy region = all_of(image);
        record_transition(commands, image, undefined, copied_to);
        vkCmdCopyBufferToImage(commands, staging.handle, image.handle, copied_to.layout, 1,
                               &region);
        record_transition(commands, image, copied_to, in_shaders);
    });
    submit_and_wait(gpu, recording);
    return image;
}

void download_image(const Context& gpu, const Image& image, std::span<std::byte> texels) {
    const Buffer staging =
        create_staging_buffer(gpu, texels.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const Commands recording = record_commands(gpu, [&](VkCommandBuffer commands) {
        const VkBufferImageCopy region = all_of(image);
        record_transition(commands, image, in_shaders, copied_from);
        vkCmdCopyImageToBuffer(commands, image.handle, copied_from.layout, staging.handle, 1,
                               &region);
        record_transition(commands, image, copied_from, in_shaders);
        record_barrier(commands, copy_write, host_read);
    });
    submit_and_wait(gpu, recording);
    read_bytes(staging, texels);
}

void record_dispatch_over(const Context& gpu, VkCommandBuffer commands, const Pipeline& pipeline,
                          const DescriptorSet& set, const Image& image) {
    const VkExtent3D groups = groups_to_cover(gpu, image.extent, {8, 8, 1});
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                            &set.handle, 0, nullptr);
    vkCmdDispatch(commands, groups.width, groups.height, 1);
}

} // namespace vkw
