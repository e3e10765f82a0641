// 22_median (build). Return the usual time of one run of `work`, in milliseconds. Throw the first
// run away, take at least five more, and return their median. `timer.milliseconds(work)` runs it
// once, and returns its time.
//
//   Try it:   ./workbook run 22_median
//   Check it: ./workbook check 22_median

#include "common/barriers.hpp"
#include "common/timer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace {

double usual_milliseconds(const vkw::Timer& timer, const vkw::Recorder& work) {
    return timer.milliseconds(work); // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Times a dispatch.", {}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        const auto waves = vkw::create_buffer(gpu, 4096 * sizeof(float));
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(waves)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "median.spv");
        const auto work = [&](VkCommandBuffer commands) {
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_write);
            vkw::record_dispatch(commands, pipeline, set, 64);
        };
        fmt::print("gpu: {}\n", usual_milliseconds(vkw::Timer{gpu}, work));
    });
}
