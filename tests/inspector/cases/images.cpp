// Storage images: their layouts, their contents, and the commands that share them.

#include "tests/inspector/rig.hpp"

#include <array>

namespace rig {
namespace {

constexpr const char* group = "images";

constexpr auto undefined = VK_IMAGE_LAYOUT_UNDEFINED;
constexpr auto general = VK_IMAGE_LAYOUT_GENERAL;
constexpr auto destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
constexpr auto source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr Scope nothing{VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};
constexpr Scope anything{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
constexpr VkImageSubresourceRange everything{VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS,
                                             0, VK_REMAINING_ARRAY_LAYERS};
constexpr VkBufferImageCopy all{.imageSubresource{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent{10, 10, 1}};
constexpr VkImageCreateInfo usual{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = VK_FORMAT_R32_UINT,
                                  .extent = all.imageExtent,
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                           VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                           VK_IMAGE_USAGE_STORAGE_BIT};

void change(Commands commands, VkImage image, VkImageLayout from, Scope before, VkImageLayout to,
            Scope after, VkImageSubresourceRange part = everything,
            uint32_t from_family = VK_QUEUE_FAMILY_IGNORED,
            uint32_t to_family = VK_QUEUE_FAMILY_IGNORED) {
    const VkImageMemoryBarrier barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       nullptr,
                                       before.access,
                                       after.access,
                                       from,
                                       to,
                                       from_family,
                                       to_family,
                                       image,
                                       part};
    vkCmdPipelineBarrier(commands, before.stage, after.stage, 0, 0, nullptr, 0, nullptr, 1,
                         &barrier);
}

struct Studio : Rig {
    using Rig::Rig;

    VkImage image(const VkImageCreateInfo& info = usual) {
        VkImage made = make(vkCreateImage, vkDestroyImage, info);
        VkMemoryRequirements wants{};
        vkGetImageMemoryRequirements(device, made, &wants);
        VKW_CHECK(vkBindImageMemory(
            device, made, allocate(wants.size, type_for(wants.memoryTypeBits, local)), 0));
        return made;
    }

    // In GENERAL, and with nothing left to wait for.
    VkImage blank(const VkImageCreateInfo& info = usual) {
        VkImage made = image(info);
        run([&](Commands commands) {
            change(commands, made, undefined, nothing, general, anything);
        });
        return made;
    }

    void upload(Commands commands, VkImage to, VkImageLayout layout = general,
                const VkBufferImageCopy& region = all) {
        vkCmdCopyBufferToImage(commands, numbers(100).handle, to, layout, 1, &region);
    }

    // Holding 1 to 100.
    VkImage filled(const VkImageCreateInfo& info = usual) {
        VkImage made = blank(info);
        run([&](Commands commands) {
            upload(commands, made);
            barrier(commands, transfer_write, anything);
        });
        return made;
    }

    VkImageView view_of(VkImage viewed, VkFormat format = usual.format) {
        return make(vkCreateImageView, vkDestroyImageView,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                     .image = viewed,
                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                     .format = format,
                     .subresourceRange = everything});
    }

    void double_into(Commands commands, VkImageView from, VkImageView to, Slice slice = {0, 100}) {
        constexpr auto type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        const Kernel doubling = kernel("image", set_layout({type, type}));
        const std::array<VkDescriptorImageInfo, 2> views{{{{}, from, general}, {{}, to, general}}};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set(doubling, {}, type),
                                         .descriptorCount = 2,
                                         .descriptorType = type,
                                         .pImageInfo = views.data()};
        vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
        dispatch(commands, doubling, write.dstSet, slice);
    }

    void expect_in(VkImage held, uint32_t factor, VkImageLayout layout = general) {
        const Buffer out = buffer(100);
        run([&](Commands commands) {
            barrier(commands, anything, transfer_read);
            vkCmdCopyImageToBuffer(commands, held, layout, out.handle, 1, &all);
            barrier(commands, transfer_write, host_read);
        });
        expect(out.words, factor);
    }
};

CASE(image_discarded_before_a_shader, "undefined-image") {
    Studio gpu;
    VkImage from = gpu.filled();
    VkImage to = gpu.blank();
    gpu.run([&](Commands commands) {
        change(commands, from, is_wrong ? undefined : general, anything, general, shader_read);
        gpu.double_into(commands, gpu.view_of(from), gpu.view_of(to));
    });
    gpu.expect_in(to, 2);
}

CASE(image_discarded_before_a_copy, "undefined-image") {
    Studio gpu;
    VkImage image = gpu.filled();
    gpu.run([&](Commands commands) {
        change(commands, image, is_wrong ? undefined : general, anything, source, transfer_read);
    });
    gpu.expect_in(image, 1, source);
}

CASE(one_level_discarded, "undefined-image") {
    Studio gpu;
    VkImageCreateInfo info = usual;
    info.mipLevels = 3;
    info.arrayLayers = 2;
    VkImage image = gpu.filled(info);
    gpu.run([&](Commands commands) {
        change(commands, image, undefined, anything, general, anything,
               {VK_IMAGE_ASPECT_COLOR_BIT, is_wrong ? 0U : 1U, 2, 0, 2});
        change(commands, image, undefined, anything, general, anything,
               {VK_IMAGE_ASPECT_COLOR_BIT, 0, 3, 1, 1});
    });
    gpu.expect_in(image, 1);
}

CASE(half_an_image_written, "undefined-image") {
    Studio gpu;
    VkImage from = gpu.blank();
    gpu.run([&](Commands commands) {
        VkBufferImageCopy half = all;
        half.imageExtent.width = 5;
        half.bufferRowLength = 10;
        gpu.upload(commands, from, general, half);
        half.imageOffset.x = 5;
        half.bufferOffset = 20;
        if (!is_wrong) { // The two share rows but no texel, so they need no barrier between them.
            gpu.upload(commands, from, general, half);
        }
        gpu.barrier(commands, transfer_write, shader_read);
    });
    VkImage to = gpu.blank();
    gpu.run(
        [&](Commands commands) { gpu.double_into(commands, gpu.view_of(from), gpu.view_of(to)); });
    gpu.expect_in(to, 2);
}

CASE(pixel_that_looks_like_new_memory, "none") {
    Studio gpu;
    VkImage from = gpu.blank();
    VkImage to = gpu.blank();
    const Buffer pixels = gpu.numbers(100);
    pixels.words[7] = 0xFFDE'AD02;
    gpu.run([&](Commands commands) {
        vkCmdCopyBufferToImage(commands, pixels.handle, from, general, 1, &all);
        gpu.barrier(commands, transfer_write, shader_read);
        gpu.double_into(commands, gpu.view_of(from), gpu.view_of(to));
    });
}

CASE(image_left_as_a_destination, "wrong-layout") {
    Studio gpu;
    VkImage image = gpu.filled();
    gpu.run([&](Commands commands) {
        change(commands, image, general, anything, is_wrong ? destination : source, transfer_read);
    });
    gpu.expect_in(image, 1, source);
}

// The mistakes of order are between submissions, where validation is not asked to look.
CASE(layout_changes_under_a_copy, "hazard") {
    Studio gpu;
    VkImage image = gpu.blank();
    gpu.submit(gpu.record([&](Commands commands) { gpu.upload(commands, image); }));
    gpu.run([&](Commands commands) {
        change(commands, image, general, is_wrong ? nothing : transfer_write, source,
               transfer_read);
    });
    gpu.expect_in(image, 1, source);
}

CASE(layout_changes_before_the_write_is_out, "hazard") {
    Studio gpu;
    VkImage image = gpu.blank();
    gpu.submit(gpu.record([&](Commands commands) { gpu.upload(commands, image); }));
    gpu.run([&](Commands commands) {
        if (!is_wrong) { // Then the second need only follow the first.
            gpu.barrier(commands, transfer_write, transfer_read);
        }
        change(commands, image, general, {transfer_write.stage, 0}, source, transfer_read);
    });
    gpu.expect_in(image, 1, source);
}

CASE(copy_overtakes_the_change_of_layout, "hazard") {
    Studio gpu;
    VkImage image = gpu.image();
    gpu.submit(gpu.record([&](Commands commands) {
        change(commands, image, undefined, nothing, general,
               is_wrong ? shader_use : transfer_write);
    }));
    gpu.run([&](Commands commands) { gpu.upload(commands, image); });
    gpu.expect_in(image, 1);
}

CASE(two_dispatches_share_an_image, "hazard") {
    Studio gpu;
    VkImage first = gpu.filled();
    VkImage second = gpu.blank();
    VkImage third = gpu.blank();
    gpu.submit(gpu.record([&](Commands commands) {
        gpu.double_into(commands, gpu.view_of(first), gpu.view_of(second));
    }));
    gpu.run([&](Commands commands) {
        change(commands, is_wrong ? first : second, general, shader_write, general, shader_read);
        gpu.double_into(commands, gpu.view_of(second), gpu.view_of(third));
    });
    gpu.expect_in(third, 4);
}

CASE(clear_copy_and_blit, "hazard") {
    Studio gpu{{.queue_flags = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT}};
    VkImage first = gpu.filled();
    VkImage second = gpu.blank();
    VkImage third = gpu.blank();
    gpu.submit(gpu.record([&](Commands commands) {
        const VkClearColorValue black{};
        vkCmdClearColorImage(commands, second, general, &black, 1, &everything);
        gpu.barrier(commands, transfer_write, transfer_write);
        const VkImageCopy copy{all.imageSubresource, {}, all.imageSubresource, {}, all.imageExtent};
        vkCmdCopyImage(commands, first, general, second, general, 1, &copy);
    }));
    gpu.run([&](Commands commands) {
        gpu.barrier(commands, transfer_write, is_wrong ? shader_read : transfer_read);
        const VkImageBlit blit{all.imageSubresource,
                               {{10, 10, 0}, {0, 0, 1}},
                               all.imageSubresource,
                               {{10, 10, 0}, {0, 0, 1}}};
        vkCmdBlitImage(commands, second, general, third, general, 1, &blit, VK_FILTER_NEAREST);
    });
    gpu.expect_in(third, 1);
}

CASE(image_read_back_unflushed, "no-host-barrier") {
    Studio gpu;
    VkImage image = gpu.filled();
    const Buffer out = gpu.buffer(100);
    gpu.run([&](Commands commands) {
        vkCmdCopyImageToBuffer(commands, image, general, out.handle, 1, &all);
        gpu.barrier(commands, is_wrong ? shader_write : transfer_write, host_read);
    });
    expect(out.words, 1);
}

CASE(one_image_under_two_names, "image-race") {
    Studio gpu;
    VkImage image = gpu.filled();
    gpu.run([&](Commands commands) {
        gpu.double_into(commands, gpu.view_of(image), gpu.view_of(image),
                        {0, 100, is_wrong ? 1U : 0U});
    });
    gpu.expect_in(image, 2);
}

CASE(row_below_the_image, "out-of-range") {
    Studio gpu;
    VkImage from = gpu.filled();
    VkImage to = gpu.blank();
    gpu.run([&](Commands commands) {
        gpu.double_into(commands, gpu.view_of(from), gpu.view_of(to), {0, is_wrong ? 101U : 100U});
    });
    gpu.expect_in(to, 2);
}

CASE(image_of_another_format, "format-mismatch") {
    Studio gpu;
    VkImageCreateInfo info = usual;
    info.format = is_wrong ? VK_FORMAT_R8G8B8A8_UINT : usual.format;
    VkImage from = gpu.filled(info);
    VkImage to = gpu.blank();
    gpu.run([&](Commands commands) {
        gpu.double_into(commands, gpu.view_of(from, info.format), gpu.view_of(to));
    });
}

CASE(srgb_storage_image, "format-unsupported") {
    Studio gpu;
    VkImageCreateInfo info = usual;
    info.format = is_wrong ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    gpu.view_of(gpu.image(info), info.format);
}

CASE(image_wider_than_promised, "over-a-limit") {
    Studio gpu;
    VkImageCreateInfo info = usual;
    info.extent.width = is_wrong ? 4097 : 4096;
    gpu.image(info);
}

// The change of layout is also a transfer of ownership.
CASE(image_between_families, "no-ownership-transfer") {
    Studio gpu;
    VkImage image = gpu.image();
    const uint32_t from = gpu.transfer.family;
    const uint32_t to = is_wrong ? from : gpu.compute.family;
    gpu.wait(gpu.submit(gpu.transfer, gpu.record(gpu.transfer, [&](Commands commands) {
        change(commands, image, undefined, nothing, destination, transfer_write);
        gpu.upload(commands, image, destination);
        change(commands, image, destination, transfer_write, source, transfer_read, everything,
               from, to);
    })));
    if (from != to) {
        gpu.run([&](Commands commands) {
            change(commands, image, destination, nothing, source, transfer_read, everything, from,
                   to);
        });
    }
    gpu.expect_in(image, 1, source);
}

CASE(image_that_could_be_a_cube, "not-checked") {
    Studio gpu;
    VkImageCreateInfo info = usual;
    info.arrayLayers = 6;
    info.flags = is_wrong ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0;
    gpu.expect_in(gpu.filled(info), 1);
}

} // namespace
} // namespace rig
