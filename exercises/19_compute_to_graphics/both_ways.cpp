// 19_both_ways (fill). A dispatch turns the stars and a draw shows them, with two frames in
// flight. The picture is right already, and there is not one barrier. Add those that it needs. The
// vertex shader here reads a storage buffer, and not the chapter's uniform buffer.
//
//   Try it:   ./workbook run 19_both_ways
//   Check it: ./workbook check 19_both_ways

#include "common/dots.hpp"
#include "common/push_constants.hpp"
#include "common/scenes.hpp"
#include "common/staging.hpp"

namespace {

// `record_turn` reads and writes the stars as a storage buffer, in a compute shader.
// `dots.record` reads them as a storage buffer, in a vertex shader.
void record_frame(const vkw::Frame& frame, const std::function<void()>& record_turn,
                  const vkw::Dots& dots) {
    record_turn(); // TODO
    dots.record(frame);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::showing_usage("Turns stars.", {{"FILE", "As for chapter 19"}});
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        vkw::Display display{options, "19_both_ways"};
        const vkw::Context& gpu = display.gpu;
        const auto stars = vkw::upload(gpu, vkw::stars_from_file(options));
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(stars)});
        const auto turning = vkw::create_pipeline(gpu, layout, "both_ways.spv", sizeof(float));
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
