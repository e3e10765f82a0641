// 18_crop (fill). Record everything that happens to the image: three changes of layout, two copies,
// and the barrier towards the host. The staging buffer holds the whole picture, and the image is to
// get only the part from (LEFT, TOP) to the bottom right corner. One copy can do that, given where
// that part starts in the buffer and how long the buffer's rows are.
//
//   Try it:   ./workbook run 18_crop - out.png 150 40
//   Check it: ./workbook check 18_crop

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/grid.hpp"
#include "common/mixed_set.hpp"
#include "common/pictures.hpp"

namespace {

constexpr VkImageSubresourceRange everything{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

struct Crop {
    VkBuffer picture; // Four bytes a pixel, and `picture_width` pixels a row.
    uint32_t picture_width;
    uint32_t left;
    uint32_t top;
    VkImage image; // New, and so in the layout UNDEFINED.
    VkExtent3D extent;
    VkBuffer result; // Just large enough for the image, and read by the CPU.
};

// Afterwards the image is in GENERAL, for a shader that loads from it and stores to it.
void record_upload(VkCommandBuffer commands, const Crop& crop) {
    throw vkw::Error{"record_upload is not written yet."}; // TODO
}

void record_download(VkCommandBuffer commands, const Crop& crop) {
    throw vkw::Error{"record_download is not written yet."}; // TODO
}

struct Image {
    vkw::Handle<VkDeviceMemory> memory;
    vkw::Handle<VkImage> handle;
    vkw::Handle<VkImageView> view;
};

Image create_image(const vkw::Context& gpu, VkExtent3D extent) {
    Image image{
        {gpu.device, vkFreeMemory}, {gpu.device, vkDestroyImage}, {gpu.device, vkDestroyImageView}};
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = VK_FORMAT_R8G8B8A8_UNORM,
        .extent = extent,
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
    };
    VKW_CHECK(vkCreateImage(gpu.device, &info, nullptr, image.handle.put()));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(gpu.device, image.handle, &needs);
    VkPhysicalDeviceMemoryProperties types{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &types);
    const VkMemoryAllocateInfo memory_info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex =
            vkw::find_memory_type(types, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT),
    };
    VKW_CHECK(vkAllocateMemory(gpu.device, &memory_info, nullptr, image.memory.put()));
    VKW_CHECK(vkBindImageMemory(gpu.device, image.handle, image.memory, 0));
    const VkImageViewCreateInfo view_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = info.format,
        .subresourceRange = everything,
    };
    VKW_CHECK(vkCreateImageView(gpu.device, &view_info, nullptr, image.view.put()));
    return image;
}

vkw::Buffer create_staging(const vkw::Context& gpu, std::size_t pixels, VkBufferUsageFlags usage) {
    return vkw::create_buffer(gpu, pixels * sizeof(vkw::Pixel), usage,
                              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::picture_usage("Crops a picture, and swaps its red and blue.",
                           {{"LEFT", "How many columns to cut off (default: 0)"},
                            {"TOP", "How many rows (default: 0)"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        const auto picture =
            vkw::picture_from_file(options, gpu.properties.limits.maxImageDimension2D);
        const auto [width, height, depth] = picture.extent;
        const uint32_t left = options.whole(2, 0, 0, width - 1);
        const uint32_t top = options.whole(3, 0, 0, height - 1);
        const VkExtent3D extent{width - left, height - top, 1};

        const auto whole =
            create_staging(gpu, picture.pixels.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
        vkw::write(whole, picture.pixels);
        const auto result = create_staging(gpu, std::size_t{extent.width} * extent.height,
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        const Image image = create_image(gpu, extent);
        const auto bindings = vkw::create_mixed_set(
            gpu, {{.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                   .image{.imageView = image.view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL}}});
        const auto pipeline = vkw::create_pipeline(gpu, bindings.layout, "crop.spv");
        const VkExtent3D groups = vkw::groups_to_cover(gpu, extent, {8, 8, 1});

        const Crop crop{whole.handle, width, left, top, image.handle, extent, result.handle};
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            record_upload(commands, crop);
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                                    &bindings.set.handle, 0, nullptr);
            vkCmdDispatch(commands, groups.width, groups.height, 1);
            record_download(commands, crop);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::save_picture(options, {extent, vkw::read<vkw::Pixel>(result)});
    });
}
