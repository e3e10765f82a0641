// 20_split_colours: the frame. It is complete; the task is in split_colours.comp.

#include "common/scenes.hpp"
#include "common/screen.hpp"

namespace {

// What the last frame left there is not wanted, but the last frame may still be using it.
constexpr vkw::ImageUse discarded_after(vkw::ImageUse last) {
    return {VK_IMAGE_LAYOUT_UNDEFINED, last.use};
}

constexpr vkw::ImageUse sampled_by_compute{
    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT}};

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

void show(const vkw::Options& options) {
    vkw::Display display{options, "20_split_colours"};
    const vkw::Context& gpu = display.gpu;
    const VkExtent3D extent = display.showing.extent;
    constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    const auto scene = vkw::create_image(
        gpu, extent, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    const auto result = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_SAMPLED_BIT);
    const auto sampler = create_sampler(gpu);
    const vkw::Descriptor texture{.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .image{sampler, scene.view, sampled_by_compute.layout}};
    const auto both = vkw::create_mixed_set(gpu, {texture, vkw::storage_image(result)});
    const auto effect = vkw::create_pipeline(gpu, both.layout, "split_colours.spv");
    const vkw::Scene triangles{gpu, options};
    const vkw::Screen screen{display, result};

    display.show([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        vkw::record_transition(commands, scene, discarded_after(sampled_by_compute), vkw::drawn_to);
        triangles.record(frame, scene);
        vkw::record_transition(commands, scene, vkw::drawn_to, sampled_by_compute);
        vkw::record_transition(commands, result, discarded_after(vkw::sampled), vkw::in_shaders);
        vkw::record_dispatch_over(gpu, commands, effect, both.set, result);
        vkw::record_transition(commands, result, vkw::in_shaders, vkw::sampled);
        screen.record(frame);
    });
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(argc, argv,
                    vkw::showing_usage("Post-processes a scene.", {{"FILE", "As for chapter 20"}}),
                    show);
}
