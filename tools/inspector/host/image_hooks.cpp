// Images and their views, and the commands that copy, blit and clear them.

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/report.hpp"

#include <fmt/format.h>

#include <atomic>

namespace inspector::host {
namespace {

std::atomic<uint64_t> images_made = 0;

VkResult create_image(VkDevice handle, const VkImageCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkImage* made) {
    const VkResult result = NEXT(vkCreateImage, handle)(handle, info, allocator, made);
    if (result == VK_SUCCESS) {
        if (auto image = follow_image(*info, "image " + std::to_string(++images_made))) {
            const Locked device{handle};
            device->images[*made] = std::move(image);
        }
    }
    return result;
}

// A shader that loads and stores reaches only the view's first level.
VkResult create_image_view(VkDevice handle, const VkImageViewCreateInfo* info,
                           const VkAllocationCallbacks* allocator, VkImageView* view) {
    const VkResult result = NEXT(vkCreateImageView, handle)(handle, info, allocator, view);
    const Locked device{handle};
    const auto image = look_up(device->images, info->image);
    const auto levels = image ? image->ranges_of(info->subresourceRange) : std::vector<Range>{};
    if (result == VK_SUCCESS && !levels.empty()) {
        device->image_views[*view] = {image,
                                      levels[0].begin,
                                      levels[0].size(),
                                      info->format,
                                      image->extent_at(info->subresourceRange.baseMipLevel),
                                      levels.back().end - levels[0].begin};
    }
    return result;
}

// One end of a transfer. Its object is null for an image that is not followed.
struct End {
    std::shared_ptr<Buffer> object;
    std::vector<Range> rows; // From the object's start.

    [[nodiscard]] bool is_an_image() const { return object->memory->is_an_image; }

    [[nodiscard]] std::vector<Use> uses(bool is_write, Stages stage) const {
        std::vector<Range> runs;
        for (const Range row : rows) {
            if (!runs.empty() && runs.back().end == row.begin) {
                runs.back().end = row.end;
            } else {
                runs.push_back(row);
            }
        }
        std::vector<Use> all;
        all.reserve(runs.size());
        for (const Range run : runs) {
            all.push_back(
                use_of(object, run.begin, run.size(), is_write, stage,
                       is_write ? VK_ACCESS_2_TRANSFER_WRITE_BIT : VK_ACCESS_2_TRANSFER_READ_BIT));
        }
        return all;
    }

    // All, and not any: a pixel of a real picture may well look like the mark of new memory.
    [[nodiscard]] bool is_all_fresh() const {
        return !rows.empty() && std::ranges::all_of(rows, [&](Range row) {
            return object->memory->freshness.is_all_fresh(
                object->range.part(row.begin, row.size()));
        });
    }
};

End box_in(const Device& device, VkImage handle, const VkImageSubresourceLayers& part,
           VkOffset3D corner, VkExtent3D box) {
    const auto image = look_up(device.images, handle);
    return {image, image ? image->rows_of(part, corner, box) : std::vector<Range>{}};
}

void perform_transfer(Execution& execution, Stages stage, const End& from, const End& to) {
    if (!from.object || !to.object || !from.object->memory || !to.object->memory) {
        execution.give_up(unfollowed_image);
        return;
    }
    execution.perform(from.uses(false, stage));
    execution.perform(to.uses(true, stage));
    execution.afterwards([from, to, command = execution.command_name()] {
        if (!from.is_all_fresh()) {
            return;
        }
        if (from.is_an_image()) {
            report("undefined-image", from.object->name,
                   fmt::format("{} reads {}. Nothing has written those texels since the image last "
                               "left VK_IMAGE_LAYOUT_UNDEFINED.",
                               command, from.object->name));
            return;
        }
        for (const Range row : to.rows) {
            to.object->memory->freshness.forget(row);
        }
    });
}

void record_transfer(Device& device, VkCommandBuffer commands, const char* name, Stages stage,
                     std::vector<std::pair<End, End>> regions) {
    record(device, commands, [name, stage, regions = std::move(regions)](Execution& execution) {
        execution.begin_command(name);
        for (const auto& [from, to] : regions) {
            perform_transfer(execution, stage, from, to);
        }
    });
}

template <typename Region>
void record_with_buffer(VkCommandBuffer commands, VkBuffer buffer, VkImage handle, bool is_upload,
                        std::span<const Region> regions) {
    const Locked device{commands};
    const auto image = look_up(device->images, handle);
    std::vector<std::pair<End, End>> ends;
    for (const Region& region : regions) {
        const VkExtent3D box = region.imageExtent;
        const End texels =
            box_in(*device, handle, region.imageSubresource, region.imageOffset, box);
        End bytes{look_up(device->buffers, buffer)};
        const uint64_t row_length = std::max(region.bufferRowLength, box.width);
        const uint64_t slice_height = std::max(region.bufferImageHeight, box.height);
        for (uint64_t row = 0; row < texels.rows.size(); ++row) {
            const uint64_t line = row / box.height * slice_height + row % box.height;
            const uint64_t start = region.bufferOffset + line * row_length * image->texel_size;
            bytes.rows.push_back({start, start + texels.rows[row].size()});
        }
        ends.emplace_back(is_upload ? bytes : texels, is_upload ? texels : bytes);
    }
    record_transfer(*device, commands,
                    is_upload ? "vkCmdCopyBufferToImage" : "vkCmdCopyImageToBuffer",
                    VK_PIPELINE_STAGE_2_COPY_BIT, std::move(ends));
}

// A blit gives two corners, in either order.
End between_corners(const Device& device, VkImage image, const VkImageSubresourceLayers& part,
                    VkOffset3D a, VkOffset3D b) {
    const auto side = [](int64_t one, int64_t other) {
        return static_cast<uint32_t>(std::abs(one - other));
    };
    return box_in(device, image, part, {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                  {side(a.x, b.x), side(a.y, b.y), side(a.z, b.z)});
}

template <typename Region>
void record_between_images(VkCommandBuffer commands, VkImage from, VkImage to,
                           std::span<const Region> regions) {
    constexpr bool is_blit = requires(Region region) {
        region.srcOffsets;
    };
    const Locked device{commands};
    std::vector<std::pair<End, End>> ends;
    for (const Region& each : regions) {
        if constexpr (is_blit) {
            ends.emplace_back(between_corners(*device, from, each.srcSubresource,
                                              each.srcOffsets[0], each.srcOffsets[1]),
                              between_corners(*device, to, each.dstSubresource, each.dstOffsets[0],
                                              each.dstOffsets[1]));
        } else {
            ends.emplace_back(
                box_in(*device, from, each.srcSubresource, each.srcOffset, each.extent),
                box_in(*device, to, each.dstSubresource, each.dstOffset, each.extent));
        }
    }
    record_transfer(*device, commands, is_blit ? "vkCmdBlitImage" : "vkCmdCopyImage",
                    is_blit ? VK_PIPELINE_STAGE_2_BLIT_BIT : VK_PIPELINE_STAGE_2_COPY_BIT,
                    std::move(ends));
}

void clear_image(VkCommandBuffer commands, VkImage handle, VkImageLayout layout,
                 const VkClearColorValue* colour, uint32_t count,
                 const VkImageSubresourceRange* parts) {
    const Locked device{commands};
    const auto image = look_up(device->images, handle);
    End end{image};
    for (const auto& part : items(parts, image ? count : 0)) {
        std::ranges::copy(image->ranges_of(part), std::back_inserter(end.rows));
    }
    record(*device, commands, [end](Execution& execution) {
        execution.begin_command("vkCmdClearColorImage");
        if (!end.object) {
            report_not_checked(unfollowed_image);
        }
        execution.perform(end.uses(true, VK_PIPELINE_STAGE_2_CLEAR_BIT));
    });
    NEXT(vkCmdClearColorImage, commands)(commands, handle, layout, colour, count, parts);
}

void copy_to_image(VkCommandBuffer commands, VkBuffer buffer, VkImage image, VkImageLayout layout,
                   uint32_t count, const VkBufferImageCopy* regions) {
    record_with_buffer(commands, buffer, image, true, items(regions, count));
    NEXT(vkCmdCopyBufferToImage, commands)(commands, buffer, image, layout, count, regions);
}

void copy_to_image2(VkCommandBuffer commands, const VkCopyBufferToImageInfo2* info) {
    record_with_buffer(commands, info->srcBuffer, info->dstImage, true,
                       items(info->pRegions, info->regionCount));
    NEXT(vkCmdCopyBufferToImage2, commands)(commands, info);
}

void copy_from_image(VkCommandBuffer commands, VkImage image, VkImageLayout layout, VkBuffer buffer,
                     uint32_t count, const VkBufferImageCopy* regions) {
    record_with_buffer(commands, buffer, image, false, items(regions, count));
    NEXT(vkCmdCopyImageToBuffer, commands)(commands, image, layout, buffer, count, regions);
}

void copy_from_image2(VkCommandBuffer commands, const VkCopyImageToBufferInfo2* info) {
    record_with_buffer(commands, info->dstBuffer, info->srcImage, false,
                       items(info->pRegions, info->regionCount));
    NEXT(vkCmdCopyImageToBuffer2, commands)(commands, info);
}

} // namespace

// A copy, a blit or a resolve, in its first spelling and in its second.
#define BETWEEN_IMAGES_HOOKS(name)                                                                 \
    HOOK(name,                                                                                     \
         [](VkCommandBuffer commands, VkImage from, VkImageLayout from_layout, VkImage to,         \
            VkImageLayout to_layout, uint32_t count, auto* regions, auto... filter) {              \
             record_between_images(commands, from, to, items(regions, count));                     \
             NEXT(name, commands)                                                                  \
             (commands, from, from_layout, to, to_layout, count, regions, filter...);              \
         }),                                                                                       \
        HOOK(name##2, [](VkCommandBuffer commands, auto* info) {                                   \
            record_between_images(commands, info->srcImage, info->dstImage,                        \
                                  items(info->pRegions, info->regionCount));                       \
            NEXT(name##2, commands)(commands, info);                                               \
        })

std::span<const Hook> image_hooks() {
    static const std::array hooks{
        HOOK(vkCreateImage, create_image),
        FORGETTING_HOOK(vkDestroyImage, images),
        HOOK(vkCreateImageView, create_image_view),
        FORGETTING_HOOK(vkDestroyImageView, image_views),
        HOOK(vkCmdClearColorImage, clear_image),
        HOOK(vkCmdCopyBufferToImage, copy_to_image),
        HOOK(vkCmdCopyBufferToImage2, copy_to_image2),
        HOOK(vkCmdCopyImageToBuffer, copy_from_image),
        HOOK(vkCmdCopyImageToBuffer2, copy_from_image2),
        BETWEEN_IMAGES_HOOKS(vkCmdCopyImage),
        BETWEEN_IMAGES_HOOKS(vkCmdBlitImage),
        BETWEEN_IMAGES_HOOKS(vkCmdResolveImage),
    };
    return hooks;
}

} // namespace inspector::host
