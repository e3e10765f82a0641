// 18_life_in_place (fix). This plays Conway's Life. The shader reads one binding and writes another,
// and there is a barrier after each generation. The picture even looks like Life. But it is not
// Life, and on a graphics card it would differ from run to run. Change only this file.
//
//   Try it:   ./workbook run 18_life_in_place
//   Check it: ./workbook check 18_life_in_place

#include "common/images.hpp"
#include "common/pictures.hpp"

#include <random>

namespace {

constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;

void live(const vkw::Context& gpu, vkw::Picture& cells, uint32_t steps) {
    const auto pixels = std::as_writable_bytes(std::span{cells.pixels});
    // SOLUTION
    const std::array images{vkw::upload_image(gpu, cells.extent, format, pixels),
                            vkw::create_image(gpu, cells.extent, format)};
    const std::array ways{
        vkw::create_mixed_set(gpu, {vkw::storage_image(images[0]), vkw::storage_image(images[1])}),
        vkw::create_mixed_set(gpu, {vkw::storage_image(images[1]), vkw::storage_image(images[0])})};
    const auto pipeline = vkw::create_pipeline(gpu, ways[0].layout, "life_in_place.spv");
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkw::record_transition(commands, images[1], vkw::undefined, vkw::in_shaders);
        for (uint32_t step = 0; step < steps; ++step) {
            vkw::record_dispatch_over(gpu, commands, pipeline, ways.at(step % 2).set, images[0]);
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_read | vkw::shader_write);
        }
    });
    vkw::submit_and_wait(gpu, recording);
    vkw::download_image(gpu, images.at(steps % 2), pixels);
    // STARTER
    // const auto image = vkw::upload_image(gpu, cells.extent, format, pixels);
    // const auto bindings =
    //     vkw::create_mixed_set(gpu, {vkw::storage_image(image), vkw::storage_image(image)});
    // const auto pipeline = vkw::create_pipeline(gpu, bindings.layout, "life_in_place.spv");
    // const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
    //     for (uint32_t step = 0; step < steps; ++step) {
    //         vkw::record_dispatch_over(gpu, commands, pipeline, bindings.set, image);
    //         vkw::record_barrier(commands, vkw::shader_write, vkw::shader_read | vkw::shader_write);
    //     }
    // });
    // vkw::submit_and_wait(gpu, recording);
    // vkw::download_image(gpu, image, pixels);
    // END
}

vkw::Picture soup() {
    vkw::Picture cells{{180, 120, 1}, std::vector<vkw::Pixel>(std::size_t{180} * 120)};
    std::minstd_rand random{1};
    for (vkw::Pixel& cell : cells.pixels) {
        cell = random() % 3 == 0 ? vkw::Pixel{255, 255, 255, 255} : vkw::Pixel{0, 0, 0, 255};
    }
    return cells;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::picture_usage("Plays Conway's Life on a picture.",
                                                {{"STEPS", "How many generations (default: 100)"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        auto cells =
            vkw::picture_from_file(options, gpu.properties.limits.maxImageDimension2D, soup);
        live(gpu, cells, options.whole(2, 100, 1, 10'000));
        vkw::save_picture(options, cells);
    });
}
