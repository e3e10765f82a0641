// 20_split_colours: the frame. It is complete; the task is in split_colours.comp.

#include "common/scenes.hpp"
#include "common/screen.hpp"

namespace {

// What the last frame left there is not wanted, but the last frame may still be using it.
constexpr vkw::ImageUse discarded_after(vkw::ImageUse last) {
    return {VK_IMAGE_LAYOUT_UNDEFINED, last.use};
}

void show(const vkw::Options& options) {
    vkw::Display display{options, "20_split_colours"};
    const vkw::Context& gpu = display.gpu;
    const VkExtent3D extent = display.showing.extent;
    constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    const auto scene = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    const auto result = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_SAMPLED_BIT);
    const auto both =
        vkw::create_mixed_set(gpu, {vkw::storage_image(scene), vkw::storage_image(result)});
    const auto effect = vkw::create_pipeline(gpu, both.layout, "split_colours.spv");
    const vkw::Scene triangles{gpu, options};
    const vkw::Screen screen{display, result};

    display.show([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        vkw::record_transition(commands, scene, discarded_after(vkw::in_shaders), vkw::drawn_to);
        triangles.record(frame, scene);
        vkw::record_transition(commands, scene, vkw::drawn_to, vkw::in_shaders);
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
