// 19_too_late (fix). There is a barrier on each side of the dispatch, and the picture is right.
// Yet on a graphics card, some stars would be drawn where they were a frame ago.
//
//   Try it:   ./workbook run 19_too_late
//   Check it: ./workbook check 19_too_late

#include "common/dots.hpp"
#include "common/push_constants.hpp"
#include "common/scenes.hpp"
#include "common/staging.hpp"

namespace {

// `record_turn` reads and writes the stars as a storage buffer, in a compute shader.
// `dots.record` reads them as a storage buffer, in a vertex shader.
void record_frame(const vkw::Frame& frame, const std::function<void()>& record_turn,
                  const vkw::Dots& dots) {
    // The picture is made by the fragment shader.
    const vkw::Use drawing{VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                           VK_ACCESS_2_SHADER_STORAGE_READ_BIT};
    vkw::record_barrier(frame.commands, vkw::shader_write | vkw::Use{drawing.stage, 0},
                        vkw::shader_read | vkw::shader_write);
    record_turn();
    vkw::record_barrier(frame.commands, vkw::shader_write, drawing);
    dots.record(frame);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::showing_usage("Turns stars.", {{"FILE", "As for chapter 19"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        vkw::Display display{options, "19_too_late"};
        const vkw::Context& gpu = display.gpu;
        const auto stars = vkw::upload(gpu, vkw::stars_from_file(options));
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(stars)});
        const auto turning = vkw::create_pipeline(gpu, layout, "too_late.spv", sizeof(float));
        const vkw::Dots dots{display, stars};
        display.show([&](const vkw::Frame& frame) {
            const auto record_turn = [&] {
                vkw::record_push(frame.commands, turning, frame.seconds);
                vkw::record_dispatch(frame.commands, turning, set,
                                     vkw::group_count(gpu, stars.size / 16, 64));
            };
            record_frame(frame, record_turn, dots);
        });
    });
}
