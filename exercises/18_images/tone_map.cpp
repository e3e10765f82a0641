// 18_tone_map: the frame. It is complete; the task is in tone_map.comp.

#include "common/images.hpp"
#include "common/pictures.hpp"

#include <cmath>

namespace {

std::vector<std::array<float, 4>> light_of(const vkw::Picture& picture, float brightness) {
    const auto decoded = [&](float byte) {
        const float c = byte / 255;
        return brightness * (c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F));
    };
    std::vector<std::array<float, 4>> light;
    light.reserve(picture.pixels.size());
    for (const auto& [red, green, blue, alpha] : picture.pixels) {
        light.push_back(
            {decoded(red), decoded(green), decoded(blue), static_cast<float>(alpha) / 255});
    }
    return light;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::picture_usage(
        "Turns a picture into light, turns that up, and fits it to a screen again.",
        {{"BRIGHTNESS", "How many times as much light (default: 8)"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        auto picture = vkw::picture_from_file(options, gpu.properties.limits.maxImageDimension2D);
        const auto pixels = std::as_writable_bytes(std::span{picture.pixels});
        const auto light = light_of(picture, static_cast<float>(options.whole(2, 8, 1, 1000)));
        const auto source = vkw::upload_image(gpu, picture.extent, VK_FORMAT_R32G32B32A32_SFLOAT,
                                              std::as_bytes(std::span{light}));
        const auto result = vkw::create_image(gpu, picture.extent, VK_FORMAT_R8G8B8A8_UNORM);
        const auto bindings =
            vkw::create_mixed_set(gpu, {vkw::storage_image(source), vkw::storage_image(result)});
        const auto pipeline = vkw::create_pipeline(gpu, bindings.layout, "tone_map.spv");
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_transition(commands, result, vkw::undefined, vkw::in_shaders);
            vkw::record_dispatch_over(gpu, commands, pipeline, bindings.set, result);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::download_image(gpu, result, pixels);
        vkw::save_picture(options, picture);
    });
}
