// 18_discarded (fix). This program reduces each colour to four levels, like a poster. Validation has
// nothing against it, and the picture is right on this machine. Yet twice it tells the device that
// it may throw the picture away. Keep the picture.
//
//   Try it:   ./workbook run 18_discarded
//   Check it: ./workbook check 18_discarded

#include "common/images.hpp"
#include "common/pictures.hpp"

namespace {

// SOLUTION
// It remembers what the image was last made ready for.
class Tracker {
public:
    explicit Tracker(const vkw::Image& image) : image_{image} {}

    void make_ready(VkCommandBuffer commands, vkw::ImageUse next) {
        vkw::record_transition(commands, image_, last_, next);
        last_ = next;
    }

private:
    const vkw::Image& image_;
    vkw::ImageUse last_ = vkw::undefined;
};
// STARTER
// // It need remember nothing: UNDEFINED is always allowed as the old layout.
// class Tracker {
// public:
//     explicit Tracker(const vkw::Image& image) : image_{image} {}
//
//     void make_ready(VkCommandBuffer commands, vkw::ImageUse next) {
//         const vkw::Use anything{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT};
//         vkw::record_transition(commands, image_, {VK_IMAGE_LAYOUT_UNDEFINED, anything}, next);
//     }
//
// private:
//     const vkw::Image& image_;
// };
// END

void posterise(const vkw::Context& gpu, vkw::Picture& picture) {
    const auto pixels = std::as_writable_bytes(std::span{picture.pixels});
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const auto upload =
        vkw::create_buffer(gpu, pixels.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, mappable);
    const auto download =
        vkw::create_buffer(gpu, pixels.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT, mappable);
    vkw::write_bytes(upload, pixels);
    const auto image = vkw::create_image(gpu, picture.extent, VK_FORMAT_R8G8B8A8_UNORM);
    const auto bindings = vkw::create_mixed_set(gpu, {vkw::storage_image(image)});
    const auto pipeline = vkw::create_pipeline(gpu, bindings.layout, "discarded.spv");
    const VkBufferImageCopy region = vkw::all_of(image);

    Tracker tracker{image};
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        tracker.make_ready(commands, vkw::copied_to);
        vkCmdCopyBufferToImage(commands, upload.handle, image.handle, vkw::copied_to.layout, 1,
                               &region);
        tracker.make_ready(commands, vkw::in_shaders);
        vkw::record_dispatch_over(gpu, commands, pipeline, bindings.set, image);
        tracker.make_ready(commands, vkw::copied_from);
        vkCmdCopyImageToBuffer(commands, image.handle, vkw::copied_from.layout, download.handle, 1,
                               &region);
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    vkw::submit_and_wait(gpu, recording);
    vkw::read_bytes(download, pixels);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::picture_usage("Reduces each colour to four levels.");
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        auto picture = vkw::picture_from_file(options, gpu.properties.limits.maxImageDimension2D);
        posterise(gpu, picture);
        vkw::save_picture(options, picture);
    });
}
