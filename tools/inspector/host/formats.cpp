#include "tools/inspector/host/formats.hpp"

#include "tools/inspector/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace inspector::host {
namespace {

struct Format {
    const char* qualifier;
    VkFormat format;
};

// In the order of SPIR-V's numbers for them.
constexpr auto formats = std::to_array<Format>({
    {"", VK_FORMAT_UNDEFINED},
    {"rgba32f", VK_FORMAT_R32G32B32A32_SFLOAT},
    {"rgba16f", VK_FORMAT_R16G16B16A16_SFLOAT},
    {"r32f", VK_FORMAT_R32_SFLOAT},
    {"rgba8", VK_FORMAT_R8G8B8A8_UNORM},
    {"rgba8_snorm", VK_FORMAT_R8G8B8A8_SNORM},
    {"rg32f", VK_FORMAT_R32G32_SFLOAT},
    {"rg16f", VK_FORMAT_R16G16_SFLOAT},
    {"r11f_g11f_b10f", VK_FORMAT_B10G11R11_UFLOAT_PACK32},
    {"r16f", VK_FORMAT_R16_SFLOAT},
    {"rgba16", VK_FORMAT_R16G16B16A16_UNORM},
    {"rgb10_a2", VK_FORMAT_A2B10G10R10_UNORM_PACK32},
    {"rg16", VK_FORMAT_R16G16_UNORM},
    {"rg8", VK_FORMAT_R8G8_UNORM},
    {"r16", VK_FORMAT_R16_UNORM},
    {"r8", VK_FORMAT_R8_UNORM},
    {"rgba16_snorm", VK_FORMAT_R16G16B16A16_SNORM},
    {"rg16_snorm", VK_FORMAT_R16G16_SNORM},
    {"rg8_snorm", VK_FORMAT_R8G8_SNORM},
    {"r16_snorm", VK_FORMAT_R16_SNORM},
    {"r8_snorm", VK_FORMAT_R8_SNORM},
    {"rgba32i", VK_FORMAT_R32G32B32A32_SINT},
    {"rgba16i", VK_FORMAT_R16G16B16A16_SINT},
    {"rgba8i", VK_FORMAT_R8G8B8A8_SINT},
    {"r32i", VK_FORMAT_R32_SINT},
    {"rg32i", VK_FORMAT_R32G32_SINT},
    {"rg16i", VK_FORMAT_R16G16_SINT},
    {"rg8i", VK_FORMAT_R8G8_SINT},
    {"r16i", VK_FORMAT_R16_SINT},
    {"r8i", VK_FORMAT_R8_SINT},
    {"rgba32ui", VK_FORMAT_R32G32B32A32_UINT},
    {"rgba16ui", VK_FORMAT_R16G16B16A16_UINT},
    {"rgba8ui", VK_FORMAT_R8G8B8A8_UINT},
    {"r32ui", VK_FORMAT_R32_UINT},
    {"rgb10_a2ui", VK_FORMAT_A2B10G10R10_UINT_PACK32},
    {"rg32ui", VK_FORMAT_R32G32_UINT},
    {"rg16ui", VK_FORMAT_R16G16_UINT},
    {"rg8ui", VK_FORMAT_R8G8_UINT},
    {"r16ui", VK_FORMAT_R16_UINT},
    {"r8ui", VK_FORMAT_R8_UINT},
    {"r64ui", VK_FORMAT_R64_UINT},
    {"r64i", VK_FORMAT_R64_SINT},
});

} // namespace

uint64_t texel_size(VkFormat format) {
    // VkFormat lists the formats of one size together. This is the last of each run.
    constexpr auto runs = std::to_array<std::pair<VkFormat, uint64_t>>({
        {VK_FORMAT_R4G4_UNORM_PACK8, 1},
        {VK_FORMAT_A1R5G5B5_UNORM_PACK16, 2},
        {VK_FORMAT_R8_SRGB, 1},
        {VK_FORMAT_R8G8_SRGB, 2},
        {VK_FORMAT_B8G8R8_SRGB, 3},
        {VK_FORMAT_A2B10G10R10_SINT_PACK32, 4},
        {VK_FORMAT_R16_SFLOAT, 2},
        {VK_FORMAT_R16G16_SFLOAT, 4},
        {VK_FORMAT_R16G16B16_SFLOAT, 6},
        {VK_FORMAT_R16G16B16A16_SFLOAT, 8},
        {VK_FORMAT_R32_SFLOAT, 4},
        {VK_FORMAT_R32G32_SFLOAT, 8},
        {VK_FORMAT_R32G32B32_SFLOAT, 12},
        {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
        {VK_FORMAT_R64_SFLOAT, 8},
        {VK_FORMAT_R64G64_SFLOAT, 16},
        {VK_FORMAT_R64G64B64_SFLOAT, 24},
        {VK_FORMAT_R64G64B64A64_SFLOAT, 32},
        {VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, 4},
    });
    const auto* run = std::ranges::find_if(runs, [&](auto each) { return format <= each.first; });
    return run != runs.end() ? run->second : 1;
}

void judge_format(const std::string& place, uint32_t qualifier, VkFormat view) {
    if (qualifier == 0 || qualifier >= formats.size() || formats.at(qualifier).format == view) {
        return;
    }
    const auto* known = std::ranges::find(formats, view, &Format::format);
    report(
        "format-mismatch", place,
        fmt::format("The shader of a vkCmdDispatch declares {} as {}, and the view's format is {}.",
                    place, formats.at(qualifier).qualifier,
                    known != formats.end() ? known->qualifier : "one that GLSL has no name for"));
}

} // namespace inspector::host
