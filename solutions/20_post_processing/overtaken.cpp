// 20_overtaken (fix). Every frame starts both images from UNDEFINED, which is right, since it
// overwrites them. One frame alone is flawless. On a graphics card, the picture would sometimes
// show parts of two.
//
//   Try it:   ./workbook run 20_overtaken
//   Check it: ./workbook check 20_overtaken

#include "common/scenes.hpp"
#include "common/screen.hpp"

namespace {

void show(const vkw::Options& options) {
    vkw::Display display{options, "20_overtaken"};
    const vkw::Context& gpu = display.gpu;
    const VkExtent3D extent = display.showing.extent;
    constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    const auto scene = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    const auto result = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_SAMPLED_BIT);
    const auto both =
        vkw::create_mixed_set(gpu, {vkw::storage_image(scene), vkw::storage_image(result)});
    const auto effect = vkw::create_pipeline(gpu, both.layout, "overtaken.spv");
    const vkw::Scene triangles{gpu, options};
    const vkw::Screen screen{display, result};

    display.show([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        // SOLUTION
        const vkw::ImageUse old_scene{VK_IMAGE_LAYOUT_UNDEFINED, vkw::in_shaders.use};
        const vkw::ImageUse old_result{VK_IMAGE_LAYOUT_UNDEFINED, vkw::sampled.use};
        // STARTER
        // const vkw::ImageUse old_scene = vkw::undefined;
        // const vkw::ImageUse old_result = vkw::undefined;
        // END
        vkw::record_transition(commands, scene, old_scene, vkw::drawn_to);
        triangles.record(frame, scene);
        vkw::record_transition(commands, scene, vkw::drawn_to, vkw::in_shaders);
        vkw::record_transition(commands, result, old_result, vkw::in_shaders);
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
