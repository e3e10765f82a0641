// Chapter 18: put a picture in an image, take the image through its layouts, and invert it.

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/grid.hpp"
#include "common/mixed_set.hpp"
#include "common/pictures.hpp"

namespace {

// [format]
constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;

void require_storage_images(const vkw::Context& gpu) {
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(gpu.physical_device, format, &properties);
    if ((properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) == 0) {
        throw vkw::Skip{"this device has no storage images of this format."};
    }
}
// [format]

// [image]
vkw::Handle<VkImage> create_image(const vkw::Context& gpu, VkExtent3D extent) {
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = extent,
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .initialLayout = VK_IMAGE_LAYOUT_UNDEFINED,
    };
    vkw::Handle<VkImage> image{gpu.device, vkDestroyImage};
    VKW_CHECK(vkCreateImage(gpu.device, &info, nullptr, image.put()));
    return image;
}
// [image]

// [memory]
vkw::Handle<VkDeviceMemory> allocate_and_bind(const vkw::Context& gpu, VkImage image) {
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(gpu.device, image, &needs);
    VkPhysicalDeviceMemoryProperties types{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &types);
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex =
            vkw::find_memory_type(types, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT),
    };
    vkw::Handle<VkDeviceMemory> memory{gpu.device, vkFreeMemory};
    VKW_CHECK(vkAllocateMemory(gpu.device, &info, nullptr, memory.put()));
    VKW_CHECK(vkBindImageMemory(gpu.device, image, memory, 0));
    return memory;
}
// [memory]

// [view]
constexpr VkImageSubresourceRange everything{
    .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
    .levelCount = 1,
    .layerCount = 1,
};

vkw::Handle<VkImageView> create_view(const vkw::Context& gpu, VkImage image) {
    const VkImageViewCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = everything,
    };
    vkw::Handle<VkImageView> view{gpu.device, vkDestroyImageView};
    VKW_CHECK(vkCreateImageView(gpu.device, &info, nullptr, view.put()));
    return view;
}

vkw::MixedSet create_set(const vkw::Context& gpu, VkImageView view) {
    const VkDescriptorImageInfo info{.imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    return vkw::create_mixed_set(gpu, {{.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .image = info}});
}
// [view]

// [uses]
struct ImageUse {
    VkImageLayout layout;
    vkw::Use use;
};

constexpr ImageUse undefined{VK_IMAGE_LAYOUT_UNDEFINED, {}};
constexpr ImageUse copied_to{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, vkw::copy_write};
constexpr ImageUse in_shaders{VK_IMAGE_LAYOUT_GENERAL, vkw::shader_read | vkw::shader_write};
constexpr ImageUse copied_from{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, vkw::copy_read};
// [uses]

// [transition]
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
// [transition]

vkw::Buffer create_staging(const vkw::Context& gpu, VkDeviceSize bytes, VkBufferUsageFlags usage) {
    return vkw::create_buffer(gpu, bytes, usage,
                              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

void invert(const vkw::Context& gpu, vkw::Picture& picture) {
    const auto pixels = std::as_writable_bytes(std::span{picture.pixels});
    const auto upload = create_staging(gpu, pixels.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    const auto download = create_staging(gpu, pixels.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    vkw::write_bytes(upload, pixels);

    const auto image = create_image(gpu, picture.extent);
    const auto memory = allocate_and_bind(gpu, image);
    const auto view = create_view(gpu, image);
    const auto bindings = create_set(gpu, view);
    const auto pipeline = vkw::create_pipeline(gpu, bindings.layout, "invert.spv");
    const VkExtent3D groups = vkw::groups_to_cover(gpu, picture.extent, {8, 8, 1});

    // [commands]
    const VkBufferImageCopy region{
        .imageSubresource{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = picture.extent,
    };
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        record_transition(commands, image, undefined, copied_to);
        vkCmdCopyBufferToImage(commands, upload.handle, image, copied_to.layout, 1, &region);

        record_transition(commands, image, copied_to, in_shaders);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                                &bindings.set.handle, 0, nullptr);
        vkCmdDispatch(commands, groups.width, groups.height, 1);

        record_transition(commands, image, in_shaders, copied_from);
        vkCmdCopyImageToBuffer(commands, image, copied_from.layout, download.handle, 1, &region);
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    // [commands]
    vkw::submit_and_wait(gpu, recording);
    vkw::read_bytes(download, pixels);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::picture_usage("Inverts a picture's colours.");
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        require_storage_images(gpu);
        auto picture = vkw::picture_from_file(options, gpu.properties.limits.maxImageDimension2D);
        invert(gpu, picture);
        vkw::save_picture(options, picture);
    });
}
