// 31_half_a_handover (fix). A buffer goes from the copy queue to the compute queue and back. The
// semaphores are right, and so is the output on a device with one family. On one with two, it may
// be anything.
//
//   Try it:   ./workbook run 31_half_a_handover
//   Check it: ./workbook check 31_half_a_handover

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
    slot.bind =
        vkw::prepare_binding(gpu, {.shader = "half_a_handover.spv", .buffers{vkw::whole(numbers)}});
    slot.upload = vkw::record_commands(gpu, copier.family, [&](VkCommandBuffer commands) {
        vkCmdCopyBuffer(commands, slot.input.handle, numbers.handle, 1, &all);
        vkw::record_handover(commands, numbers, copier, computer, vkw::copy_write, {});
    });
    slot.compute = vkw::record_commands(gpu, computer.family, [&](VkCommandBuffer commands) {
        // SOLUTION
        vkw::record_handover(commands, numbers, copier, computer, {},
                             vkw::shader_read | vkw::shader_write);
        // STARTER
        // vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read | vkw::shader_write);
        // END
        slot.bind(commands);
        vkCmdDispatch(commands, vkw::group_count(gpu, count, 64), 1, 1);
        // SOLUTION
        vkw::record_handover(commands, numbers, computer, copier, vkw::shader_write, {});
        // STARTER
        // vkw::record_barrier(commands, vkw::shader_write, vkw::copy_read);
        // END
    });
    slot.download = vkw::record_commands(gpu, copier.family, [&](VkCommandBuffer commands) {
        vkw::record_handover(commands, numbers, computer, copier, {}, vkw::copy_read);
        vkCmdCopyBuffer(commands, numbers.handle, slot.output.handle, 1, &all);
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    return slot;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Turns each number x into 3x + 1.", {{"FILE", "A file of numbers"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto given = vkw::numbers_from_file(options, 0, {1, 2, 3});
        const vkw::TwoQueues both{options};
        const Slot slot = create_slot(both, given.size());
        const auto stage = vkw::create_timeline(both.gpu);
        vkw::write(slot.input, given);
        vkw::submit_between(both.transfer, {}, slot.upload, {stage, 1});
        vkw::submit_between(both.compute, {stage, 1}, slot.compute, {stage, 2});
        vkw::submit_between(both.transfer, {stage, 2}, slot.download, {stage, 3});
        vkw::wait_for(both.gpu, {stage, 3});
        vkw::print_numbers("out:", vkw::read<float>(slot.output));
    });
}
