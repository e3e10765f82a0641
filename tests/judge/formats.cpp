#include "tests/judge/formats.hpp"

#include <fmt/format.h>

namespace judge {
namespace {

struct Format {
    const char* qualifier;
    VkFormat format;
};

// In the order of SPIR-V's numbers for them.
const std::vector<Format> formats{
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
};

} // namespace

std::optional<std::string> find_format_mismatch(const std::vector<Json>& calls) {
    for (const Step& dispatch : dispatches_of(calls)) {
        for (const Access& access : dispatch.accesses) {
            if (access.type != VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER ||
                access.shader_format == 0 || access.view_format == VK_FORMAT_UNDEFINED ||
                access.view_format == formats.at(access.shader_format).format) {
                continue;
            }
            const auto view = std::ranges::find(formats, access.view_format, &Format::format);
            return fmt::format(
                "The shader declares {} as {}, and the view's format is {}. Some drivers go by the "
                "view and some by the shader, so what is loaded or stored is undefined.",
                access.place, formats[access.shader_format].qualifier,
                view != formats.end() ? view->qualifier : "one that GLSL has no name for");
        }
    }
    return std::nullopt;
}

} // namespace judge
