// mapped MIB: the hardest work for the host checks. The CPU and the GPU take turns to change every
// word of a mapping.

#include "common/barriers.hpp"
#include "common/commands.hpp"

#include <algorithm>

namespace {

void take_turns(const vkw::Options& options) {
    const std::size_t half = std::size_t{options.count(0, 12)} << 17;
    const VkDeviceSize bytes = half * sizeof(uint32_t);
    const vkw::Context gpu{options};
    const auto buffer = vkw::create_buffer(
        gpu, 2 * bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
        const VkBufferCopy region{.dstOffset = bytes, .size = bytes};
        vkCmdCopyBuffer(recording, buffer.handle, buffer.handle, 1, &region);
        vkw::record_barrier(recording, vkw::copy_write, vkw::host_read);
    });
    void* start = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &start));
    const std::span words{static_cast<uint32_t*>(start), 2 * half};
    for (uint32_t turn = 1; turn <= 4; ++turn) {
        std::ranges::fill(words.first(half), turn);
        vkw::submit_and_wait(gpu, commands);
        if (!std::ranges::equal(words.first(half), words.last(half))) {
            throw std::runtime_error{"the results are wrong"};
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Passes a mapping back and forth.", {{"MIB", "Its size"}}};
    return vkw::run(argc, argv, usage, take_turns);
}
