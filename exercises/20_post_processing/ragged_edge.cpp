// 20_ragged_edge (fix). Each invocation of this effect inverts a block of 2 by 2 pixels. The count
// of workgroups is rounded up, and nearly every size of window is right. Try the command below, and
// look closely at the right and bottom edges. Cover the picture, with at most one workgroup to spare
// along each axis.
//
//   Try it:   ./workbook run 20_ragged_edge --width 641 --height 401
//   Check it: ./workbook check 20_ragged_edge

#include "common/scenes.hpp"
#include "common/screen.hpp"

namespace {

// What the last frame left there is not wanted, but the last frame may still be using it.
constexpr vkw::ImageUse discarded_after(vkw::ImageUse last) {
    return {VK_IMAGE_LAYOUT_UNDEFINED, last.use};
}

void show(const vkw::Options& options) {
    vkw::Display display{options, "20_ragged_edge"};
    const vkw::Context& gpu = display.gpu;
    const VkExtent3D extent = display.showing.extent;
    constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    const auto scene = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    const auto result = vkw::create_image(gpu, extent, format, VK_IMAGE_USAGE_SAMPLED_BIT);
    const auto both =
        vkw::create_mixed_set(gpu, {vkw::storage_image(scene), vkw::storage_image(result)});
    const auto effect = vkw::create_pipeline(gpu, both.layout, "ragged_edge.spv");
    const vkw::Scene triangles{gpu, options};
    const vkw::Screen screen{display, result};

    display.show([&](const vkw::Frame& frame) {
        VkCommandBuffer commands = frame.commands;
        vkw::record_transition(commands, scene, discarded_after(vkw::in_shaders), vkw::drawn_to);
        triangles.record(frame, scene);
        vkw::record_transition(commands, scene, vkw::drawn_to, vkw::in_shaders);
        vkw::record_transition(commands, result, discarded_after(vkw::sampled), vkw::in_shaders);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, effect.handle);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, effect.layout, 0, 1,
                                &both.set.handle, 0, nullptr);
        const VkExtent2D blocks{extent.width / 2, extent.height / 2};
        vkCmdDispatch(commands, (blocks.width + 7) / 8, (blocks.height + 7) / 8, 1);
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
