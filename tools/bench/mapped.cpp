// mapped MIB: the hardest work for the host checks. The CPU and the GPU take turns to change every
// word of a mapping.

#include "common/commands.hpp"

#include <algorithm>

namespace {

void take_turns(const vkw::Options& options) {
    const std::size_t count = std::size_t{options.count(0, 12)} << 18;
    const vkw::Context gpu{options};
    const auto buffer = vkw::create_buffer(gpu, count * sizeof(uint32_t));
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "mapped.spv");
    const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
        vkw::record_dispatch(recording, pipeline, set, 4096);
        vkw::record_host_barrier(recording);
    });
    void* start = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &start));
    const std::span words{static_cast<uint32_t*>(start), count};
    for (uint32_t turn = 0; turn < 4; ++turn) {
        std::ranges::fill(words, turn * 10);
        vkw::submit_and_wait(gpu, commands);
        if (static_cast<std::size_t>(std::ranges::count(words, turn * 10 + 1)) != count) {
            throw std::runtime_error{"the results are wrong"};
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Passes a mapping back and forth.", {{"MIB", "Its size"}}};
    return vkw::run(argc, argv, usage, take_turns);
}
