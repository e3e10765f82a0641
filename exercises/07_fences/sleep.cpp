// 07_sleep (fix). This program prints the right numbers, every time that you try it. Make it right
// on a slow or busy GPU too, with a fence.
//
//   Try it:   ./workbook run 07_sleep
//   Check it: ./workbook check 07_sleep

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <chrono>
#include <thread>

namespace {

std::vector<float> compute(const vkw::Context& gpu, const vkw::Commands& commands,
                           const vkw::Buffer& buffer) {
    vkw::submit(gpu, commands);
    std::this_thread::sleep_for(std::chrono::milliseconds{300}); // Plenty for so little work.
    return vkw::read<float>(buffer);
}

void triple_numbers(const vkw::Options& options) {
    const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
    const vkw::Context gpu{options};
    const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
    const auto buffer = vkw::create_buffer(gpu, numbers);
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "sleep.spv");
    const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
        vkw::record_dispatch(recording, pipeline, set, groups);
        vkw::record_host_barrier(recording);
    });
    vkw::print_numbers("out:", compute(gpu, commands, buffer));
    VKW_CHECK(vkDeviceWaitIdle(gpu.device)); // Before anything is destroyed.
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Triples numbers.", {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, triple_numbers);
}
