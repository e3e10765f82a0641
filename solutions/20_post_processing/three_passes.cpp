// 20_three_passes (fill). The three passes are here, and none of the transitions between them. Add
// those. The uses that you need are vkw::drawn_to, vkw::in_shaders and vkw::sampled. Both images
// are new in the first frame, and two frames are in flight.
//
//   Try it:   ./workbook run 20_three_passes
//   Check it: ./workbook check 20_three_passes

#include "common/scenes.hpp"
#include "common/screen.hpp"

namespace {

void show(const vkw::Options& options) {
    vkw::Display display{options, "20_three_passes"};
    const vkw::Context& gpu = display.gpu;
    const VkExtent3D extent = display.showing.extent;
    constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    const auto scene = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    const auto result = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_SAMPLED_BIT);
    const auto both =
        vkw::create_mixed_set(gpu, {vkw::storage_image(scene), vkw::storage_image(result)});
    const auto effect = vkw::create_pipeline(gpu, both.layout, "three_passes.spv");
    const vkw::Scene triangles{gpu, options};
    const vkw::Screen screen{display, result};

    display.show([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        // SOLUTION
        vkw::record_transition(commands, scene, {VK_IMAGE_LAYOUT_UNDEFINED, vkw::in_shaders.use},
                               vkw::drawn_to);
        triangles.record(frame, scene);
        vkw::record_transition(commands, scene, vkw::drawn_to, vkw::in_shaders);
        vkw::record_transition(commands, result, {VK_IMAGE_LAYOUT_UNDEFINED, vkw::sampled.use},
                               vkw::in_shaders);
        vkw::record_dispatch_over(gpu, commands, effect, both.set, result);
        vkw::record_transition(commands, result, vkw::in_shaders, vkw::sampled);
        screen.record(frame);
        // STARTER
        // triangles.record(frame, scene); // TODO
        // vkw::record_dispatch_over(gpu, commands, effect, both.set, result);
        // screen.record(frame);
        // END
    });
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(argc, argv,
                    vkw::showing_usage("Post-processes a scene.", {{"FILE", "As for chapter 20"}}),
                    show);
}
