// An image is followed as if it were a buffer with an allocation to itself, holding its texels row
// by row, layer by layer and level by level. Hazards, owners and the trace then need nothing new.
#pragma once

#include "tools/inspector/host/objects.hpp"

namespace inspector::host {

struct Image : Buffer {
    VkExtent3D extent{};
    uint32_t levels = 1;
    uint32_t layers = 1;
    uint64_t texel_size = 1;

    [[nodiscard]] VkExtent3D extent_at(uint32_t level) const;

    // One range for each level.
    [[nodiscard]] std::vector<Range> ranges_of(const VkImageSubresourceRange& part) const;

    // One range for each row of a box, as far as the image has it.
    [[nodiscard]] std::vector<Range> rows_of(const VkImageSubresourceLayers& part,
                                             VkOffset3D corner, VkExtent3D box) const;

private:
    [[nodiscard]] uint64_t start_of(uint32_t level, uint32_t layer) const;
};

// Null for an image that is not followed: one that the CPU can map, a cube, or one with samples,
// planes, depth or blocks.
std::shared_ptr<Image> follow_image(const VkImageCreateInfo& info, std::string name);

constexpr const char* unfollowed_image =
    "The program uses an image that is linear, compressed or a cube, or has depth or samples. "
    "Only validation looks at how commands share those.";

} // namespace inspector::host
