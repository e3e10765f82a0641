// 18_sharpen: the frame. It is complete; the task is in sharpen.comp.

#include "common/images.hpp"
#include "common/pictures.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::picture_usage("Sharpens a picture.");
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        auto picture = vkw::picture_from_file(options, gpu.properties.limits.maxImageDimension2D);
        const auto pixels = std::as_writable_bytes(std::span{picture.pixels});
        const auto source =
            vkw::upload_image(gpu, picture.extent, VK_FORMAT_R8G8B8A8_UNORM, pixels);
        const auto result = vkw::create_image(gpu, picture.extent, VK_FORMAT_R8G8B8A8_UNORM);
        const auto bindings =
            vkw::create_mixed_set(gpu, {vkw::storage_image(source), vkw::storage_image(result)});
        const auto pipeline = vkw::create_pipeline(gpu, bindings.layout, "sharpen.spv");
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_transition(commands, result, vkw::undefined, vkw::in_shaders);
            vkw::record_dispatch_over(gpu, commands, pipeline, bindings.set, result);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::download_image(gpu, result, pixels);
        vkw::save_picture(options, picture);
    });
}
