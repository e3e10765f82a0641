// Two images of integers that stay in GENERAL, and an upload of one row at a time.

#include "more.h"

#include <png.h>

typedef struct {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
} Image;

static const VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS,
                                            0, VK_REMAINING_ARRAY_LAYERS};

static Image make_image(const Gpu* gpu, VkExtent3D extent, VkCommandBuffer commands) {
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              NULL,
                              0,
                              VK_IMAGE_TYPE_2D,
                              VK_FORMAT_R8G8B8A8_UINT,
                              extent,
                              1,
                              1,
                              VK_SAMPLE_COUNT_1_BIT,
                              VK_IMAGE_TILING_OPTIMAL,
                              VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                  VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    Image image;
    CHECK(vkCreateImage(gpu->device, &info, NULL, &image.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image.handle, &needs);
    image.memory =
        allocate_with(gpu, needs.size, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(gpu->device, image.handle, image.memory, 0));
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  NULL,
                                  0,
                                  image.handle,
                                  VK_IMAGE_VIEW_TYPE_2D,
                                  info.format,
                                  {0},
                                  all};
    CHECK(vkCreateImageView(gpu->device, &view, NULL, &image.view));
    VkImageMemoryBarrier change = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   NULL,
                                   0,
                                   VK_ACCESS_MEMORY_WRITE_BIT,
                                   VK_IMAGE_LAYOUT_UNDEFINED,
                                   VK_IMAGE_LAYOUT_GENERAL,
                                   VK_QUEUE_FAMILY_IGNORED,
                                   VK_QUEUE_FAMILY_IGNORED,
                                   image.handle,
                                   all};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &change);
    return image;
}

int main(int argc, char** argv) {
    require(argc == 3 && strcmp(argv[1], argv[2]) != 0, "IN and OUT are two files");
    png_image png = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&png, argv[1]), png.message);
    png.format = PNG_FORMAT_RGBA;
    static uint8_t pixels[4 * most_numbers];
    const VkExtent3D extent = {png.width, png.height, 1};
    const size_t row_bytes = (size_t)4 * png.width;
    require(row_bytes * png.height <= sizeof pixels, "the picture is small");
    require(png_image_finish_read(&png, NULL, pixels, 0, NULL), png.message);

    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer buffer = filled_buffer(&gpu, pixels, row_bytes * png.height);
    VkCommandPool pool = make_command_pool(&gpu);
    VkCommandBuffer commands = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    const Image images[2] = {make_image(&gpu, extent, commands),
                             make_image(&gpu, extent, commands)};
    const Slot slots[2] = {{.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .image = images[0].view},
                           {.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .image = images[1].view}};
    const Kernel kernel = make_kernel(&gpu, read_own_shader(argv[0], "18_images.spv"), 2, slots);
    VkBufferImageCopy region = {0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {0}, extent};
    for (uint32_t y = 0; y < png.height; ++y) {
        VkBufferImageCopy row = region;
        row.bufferOffset = y * row_bytes;
        row.imageOffset.y = (int32_t)y;
        row.imageExtent.height = 1;
        vkCmdCopyBufferToImage(commands, buffer.handle, images[0].handle, VK_IMAGE_LAYOUT_GENERAL,
                               1, &row);
    }
    full_barrier(commands);
    dispatch(commands, kernel.pipeline, kernel.set, 0);
    vkCmdDispatch(commands, png.width, png.height, 1);
    full_barrier(commands);
    vkCmdCopyImageToBuffer(commands, images[1].handle, VK_IMAGE_LAYOUT_GENERAL, buffer.handle, 1,
                           &region);
    finish(&gpu, pool, commands);
    require(png_image_write_to_file(&png, argv[2], 0, map(&gpu, buffer.memory, 0), 0, NULL),
            png.message);

    destroy_kernel(&gpu, kernel);
    for (int i = 0; i < 2; ++i) {
        vkDestroyImageView(gpu.device, images[i].view, NULL);
        vkDestroyImage(gpu.device, images[i].handle, NULL);
        vkFreeMemory(gpu.device, images[i].memory, NULL);
    }
    destroy_buffer(&gpu, buffer);
    close_gpu(&gpu);
    return 0;
}
