// 31_refill (build). Write stream(). In the chapter the whole list lay in a staging buffer. Here each
// of two slots has staging for one chunk, so the CPU must fill and empty them as it goes. Keep both
// queues busy: one chunk's copy must be free to run during another's dispatch.
//
//   Try it:   ./workbook run 31_refill
//   Check it: ./workbook check 31_refill

#include "common/launch.hpp"
#include "common/queues.hpp"

namespace {

// One chunk's buffers, and its three batches.
struct Slot {
    vkw::Buffer input, numbers, output; // The CPU can map the first and the last.
    vkw::Recorder bind;
    vkw::Commands upload, compute, download;
};

Slot create_slot(const vkw::TwoQueues& both, std::size_t count) {
    const vkw::Context& gpu = both.gpu;
    const vkw::Queue computer = both.compute;
    const vkw::Queue copier = both.transfer;
    constexpr auto visible =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkBufferCopy all{.size = count * sizeof(float)};
    Slot slot{vkw::create_buffer(gpu, all.size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, visible),
              vkw::create_words(gpu, count),
              vkw::create_buffer(gpu, all.size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, visible)};
    const vkw::Buffer& numbers = slot.numbers;
    slot.bind = vkw::prepare_binding(gpu, {.shader = "refill.spv", .buffers{vkw::whole(numbers)}});
    slot.upload = vkw::record_commands(gpu, copier.family, [&](VkCommandBuffer commands) {
        vkCmdCopyBuffer(commands, slot.input.handle, numbers.handle, 1, &all);
        vkw::record_handover(commands, numbers, copier, computer, vkw::copy_write, {});
    });
    slot.compute = vkw::record_commands(gpu, computer.family, [&](VkCommandBuffer commands) {
        vkw::record_handover(commands, numbers, copier, computer, {},
                             vkw::shader_read | vkw::shader_write);
        slot.bind(commands);
        vkCmdDispatch(commands, vkw::group_count(gpu, count, 64), 1, 1);
        vkw::record_handover(commands, numbers, computer, copier, vkw::shader_write, {});
    });
    slot.download = vkw::record_commands(gpu, copier.family, [&](VkCommandBuffer commands) {
        vkw::record_handover(commands, numbers, computer, copier, {}, vkw::copy_read);
        vkCmdCopyBuffer(commands, numbers.handle, slot.output.handle, 1, &all);
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    return slot;
}

using Chunk = std::vector<float>;

// Returns what each chunk has become, in order. vkw::write and vkw::read reach a slot's staging.
// You will want vkw::create_timeline, vkw::submit_between and vkw::wait_for, from common/queues.hpp.
std::vector<Chunk> stream(const vkw::TwoQueues& both, const std::array<Slot, 2>& slots,
                          const std::vector<Chunk>& chunks) {
    std::vector<Chunk> results;
    // TODO
    return results;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Turns each number x into 3x + 1, a chunk at a time.",
                           {{"FILE", "A file of numbers"}, {"CHUNK", "How many go at once"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto given = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5, 6, 7});
        const uint32_t size = options.whole(1, 2, 1, 65'536);
        std::vector chunks(vkw::divide_up(given.size(), size), Chunk(size));
        for (std::size_t i = 0; i < given.size(); ++i) {
            chunks[i / size][i % size] = given[i];
        }
        const vkw::TwoQueues both{options};
        const std::array slots{create_slot(both, size), create_slot(both, size)};
        Chunk all;
        for (const Chunk& chunk : stream(both, slots, chunks)) {
            all.insert(all.end(), chunk.begin(), chunk.end());
        }
        all.resize(std::min(all.size(), given.size()));
        vkw::print_numbers("out:", all);
    });
}
