#include "tools/inspector/host/images.hpp"

#include "tools/inspector/host/formats.hpp"

namespace inspector::host {

VkExtent3D Image::extent_at(uint32_t level) const {
    const auto halved = [&](uint32_t side) { return std::max(1U, side >> std::min(level, 31U)); };
    return {halved(extent.width), halved(extent.height), halved(extent.depth)};
}

uint64_t Image::start_of(uint32_t level, uint32_t layer) const {
    uint64_t texels = 0;
    for (uint32_t each = 0; each <= std::min(level, levels); ++each) {
        const auto [width, height, depth] = extent_at(each);
        texels += uint64_t{width} * height * depth * (each < level ? layers : layer);
    }
    return texels * texel_size;
}

std::vector<Range> Image::ranges_of(const VkImageSubresourceRange& part) const {
    const auto in_levels = Range{0, levels}.part(part.baseMipLevel, part.levelCount);
    const auto in_layers = Range{0, layers}.part(part.baseArrayLayer, part.layerCount);
    std::vector<Range> ranges;
    for (auto level = static_cast<uint32_t>(in_levels.begin); level < in_levels.end; ++level) {
        ranges.push_back({start_of(level, static_cast<uint32_t>(in_layers.begin)),
                          start_of(level, static_cast<uint32_t>(in_layers.end))});
    }
    return ranges;
}

std::vector<Range> Image::rows_of(const VkImageSubresourceLayers& part, VkOffset3D corner,
                                  VkExtent3D box) const {
    const auto [width, height, depth] = extent_at(part.mipLevel);
    const Range xs = Range{0, width}.part(static_cast<uint32_t>(corner.x), box.width);
    const Range ys = Range{0, height}.part(static_cast<uint32_t>(corner.y), box.height);
    const Range zs = Range{0, depth}.part(static_cast<uint32_t>(corner.z), box.depth);
    const Range in_layers = Range{0, layers}.part(part.baseArrayLayer, part.layerCount);
    std::vector<Range> rows;
    for (auto layer = static_cast<uint32_t>(in_layers.begin); layer < in_layers.end; ++layer) {
        const uint64_t start = start_of(part.mipLevel, layer);
        for (uint64_t z = zs.begin; z < zs.end; ++z) {
            for (uint64_t y = ys.begin; y < ys.end; ++y) {
                rows.push_back(
                    range.part(start + ((z * height + y) * width + xs.begin) * texel_size,
                               xs.size() * texel_size));
            }
        }
    }
    return rows;
}

std::shared_ptr<Image> follow_image(const VkImageCreateInfo& info, std::string name) {
    constexpr VkImageUsageFlags followed_usage =
        VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    constexpr VkImageCreateFlags followed_flags =
        VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
    if (info.tiling != VK_IMAGE_TILING_OPTIMAL || info.samples != VK_SAMPLE_COUNT_1_BIT ||
        info.format > VK_FORMAT_E5B9G9R9_UFLOAT_PACK32 || (info.usage & ~followed_usage) != 0 ||
        (info.flags & ~followed_flags) != 0) {
        return nullptr;
    }
    auto image = std::make_shared<Image>();
    image->name = std::move(name);
    image->is_shared = info.sharingMode == VK_SHARING_MODE_CONCURRENT;
    image->extent = info.extent;
    image->levels = std::min(info.mipLevels, 32U);
    image->layers = info.arrayLayers;
    image->texel_size = texel_size(info.format);
    for (const Range level : image->ranges_of({0, 0, image->levels, 0, image->layers})) {
        image->size = level.end;
    }
    image->range = {0, image->size};
    image->memory = std::make_shared<Memory>();
    image->memory->size = image->size;
    image->memory->is_an_image = true;
    return image;
}

} // namespace inspector::host
