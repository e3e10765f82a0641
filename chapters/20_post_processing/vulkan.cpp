#include "chapters/20_post_processing/both.hpp"
#include "common/scenes.hpp"

namespace {

// [sampler]
vkw::Handle<VkSampler> create_sampler(const vkw::Context& gpu) {
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    };
    vkw::Handle<VkSampler> sampler{gpu.device, vkDestroySampler};
    VKW_CHECK(vkCreateSampler(gpu.device, &info, nullptr, sampler.put()));
    return sampler;
}
// [sampler]

// [uses]
constexpr vkw::ImageUse loaded{VK_IMAGE_LAYOUT_GENERAL, vkw::shader_read};
constexpr vkw::ImageUse stored{VK_IMAGE_LAYOUT_GENERAL, vkw::shader_write};
constexpr vkw::ImageUse sampled{
    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT}};

// What the last frame left there is not wanted, but the last frame may still be reading it.
constexpr vkw::ImageUse discarded_after(vkw::ImageUse last) {
    return {VK_IMAGE_LAYOUT_UNDEFINED, {last.use.stage, 0}};
}
// [uses]

} // namespace

vkw::Picture render_with_vulkan(const vkw::Options& options) {
    vkw::Display display{options, "20 Post-processing, on Vulkan"};
    const vkw::Context& gpu = display.gpu;
    const vkw::Scene triangles{gpu, options};

    // [images]
    const VkExtent3D extent = display.showing.extent;
    const auto scene = vkw::create_image(gpu, extent, VK_FORMAT_R8G8B8A8_UNORM,
                                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    const auto result =
        vkw::create_image(gpu, extent, VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_SAMPLED_BIT);
    const auto both =
        vkw::create_mixed_set(gpu, {vkw::storage_image(scene), vkw::storage_image(result)});
    const auto inverting = vkw::create_pipeline(gpu, both.layout, "invert.spv");
    // [images]

    // [texture]
    const auto sampler = create_sampler(gpu);
    const auto texture =
        vkw::create_mixed_set(gpu, {{.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                     .image{sampler, result.view, sampled.layout},
                                     .stages = VK_SHADER_STAGE_FRAGMENT_BIT}});
    // [texture]
    const auto covering =
        vkw::create_graphics_pipeline(gpu, {.vertex_shader = "../common/screen.vert.spv",
                                            .fragment_shader = "../common/screen.frag.spv",
                                            .format = display.format,
                                            .set_layout = texture.layout});

    // [frame]
    return display.render([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        vkw::record_transition(commands, scene, discarded_after(loaded), vkw::drawn_to);
        triangles.record(frame, scene);

        vkw::record_transition(commands, scene, vkw::drawn_to, loaded);
        vkw::record_transition(commands, result, discarded_after(sampled), stored);
        vkw::record_dispatch_over(gpu, commands, inverting, both.set, result);

        vkw::record_transition(commands, result, stored, sampled);
        vkw::record_pass(commands, frame.target, frame.extent, [&] {
            vkw::record_bind(commands, covering, texture.set.handle);
            vkCmdDraw(commands, 3, 1, 0, 0);
        });
    });
    // [frame]
}
