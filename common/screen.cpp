#include "common/screen.hpp"

namespace vkw {

Screen::Screen(const Display& display, const Image& image)
    : sampler_{display.gpu.device, vkDestroySampler} {
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    };
    VKW_CHECK(vkCreateSampler(display.gpu.device, &info, nullptr, sampler_.put()));
    bindings_ = create_mixed_set(display.gpu, {{.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                .image{sampler_, image.view, sampled.layout},
                                                .stages = VK_SHADER_STAGE_FRAGMENT_BIT}});
    pipeline_ =
        create_graphics_pipeline(display.gpu, {.vertex_shader = "../common/screen.vert.spv",
                                               .fragment_shader = "../common/screen.frag.spv",
                                               .format = display.format,
                                               .set_layout = bindings_.layout});
}

void Screen::record(const Frame& frame) const {
    record_pass(frame.commands, frame.target, frame.extent, [&] {
        record_bind(frame.commands, pipeline_, bindings_.set.handle);
        vkCmdDraw(frame.commands, 3, 1, 0, 0);
    });
}

} // namespace vkw
