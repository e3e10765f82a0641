// 07_ring (build). Triple the numbers in batches of `batch_size`, one submission each, as the
// chapter does. But keep `slot_count` batches in flight, not two: wait for a batch's fence only
// when its slot is needed again, or at the end. The last batch may be short.
//
// ring.comp is written: it triples a buffer at binding 0 in place, 64 numbers to a workgroup.
//
//   Try it:   ./workbook run 07_ring
//   Check it: ./workbook check 07_ring

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <algorithm>

namespace {

// SOLUTION
struct Slot {
    vkw::Buffer buffer;
    vkw::DescriptorSet set;
    vkw::Commands commands;
    vkw::Handle<VkFence> fence;
    std::span<float> batch; // Where the results go. Empty while the slot is free.
};

void finish(const vkw::Context& gpu, Slot& slot) {
    if (!slot.batch.empty()) {
        VKW_CHECK(vkWaitForFences(gpu.device, 1, slot.fence.address(), VK_TRUE, UINT64_MAX));
        VKW_CHECK(vkResetFences(gpu.device, 1, slot.fence.address()));
        vkw::read_bytes(slot.buffer, std::as_writable_bytes(slot.batch));
        slot.batch = {};
    }
}

// END
void triple(const vkw::Context& gpu, std::span<float> numbers, std::size_t batch_size,
            std::size_t slot_count) {
    // SOLUTION
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto pipeline = vkw::create_pipeline(gpu, layout, "ring.spv");
    const uint32_t groups = vkw::group_count(gpu, batch_size, 64);
    std::vector<Slot> slots(slot_count);
    for (Slot& slot : slots) {
        // Zeros, so that the shader reads nothing undefined behind a short batch.
        slot.buffer = vkw::create_buffer(gpu, std::vector<float>(batch_size));
        slot.set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(slot.buffer)});
        slot.commands = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, slot.set, groups);
            vkw::record_host_barrier(commands);
        });
        slot.fence = {gpu.device, vkDestroyFence};
        const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        VKW_CHECK(vkCreateFence(gpu.device, &info, nullptr, slot.fence.put()));
    }

    for (std::size_t turn = 0; !numbers.empty(); ++turn) {
        Slot& slot = slots[turn % slots.size()];
        finish(gpu, slot);
        slot.batch = numbers.first(std::min(batch_size, numbers.size()));
        numbers = numbers.subspan(slot.batch.size());
        vkw::write_bytes(slot.buffer, std::as_bytes(slot.batch));
        vkw::submit(gpu, slot.commands, slot.fence);
    }
    for (Slot& slot : slots) {
        finish(gpu, slot);
    }
    // STARTER
    // // TODO: leave the results in `numbers`.
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Triples numbers through a ring of slots.",
                           {{"FILE", "A file of numbers (default: 1 to 10)"},
                            {"BATCH", "Numbers in a batch (default: 2)"},
                            {"SLOTS", "Batches in flight (default: 3)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
        triple(vkw::Context{options}, numbers, options.count(1, 2), options.count(2, 3));
        vkw::print_numbers("out:", numbers);
    });
}
