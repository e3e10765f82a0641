// 07_early_refill (fix). Each slot has an input and an output buffer, and the program waits for a
// slot before it reads the output. Still, some batches may come out wrong. Fix the order of events,
// and keep two batches in flight.
//
//   Try it:   ./workbook run 07_early_refill
//   Check it: ./workbook check 07_early_refill

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <algorithm>
#include <array>

namespace {

struct Slot {
    vkw::Buffer input;
    vkw::Buffer output;
    vkw::DescriptorSet set;
    vkw::Commands commands;
    vkw::Handle<VkFence> fence;
    bool in_flight = false;
};

// Adds the slot's results to `results`, if it has a batch in flight.
void collect(const vkw::Context& gpu, Slot& slot, std::vector<float>& results) {
    if (slot.in_flight) {
        VKW_CHECK(vkWaitForFences(gpu.device, 1, slot.fence.address(), VK_TRUE, UINT64_MAX));
        VKW_CHECK(vkResetFences(gpu.device, 1, slot.fence.address()));
        std::ranges::copy(vkw::read<float>(slot.output), std::back_inserter(results));
        slot.in_flight = false;
    }
}

std::vector<float> triple(const vkw::Context& gpu, std::array<Slot, 2>& slots,
                          const std::vector<std::vector<float>>& batches) {
    std::vector<float> results;
    for (std::size_t i = 0; i < batches.size(); ++i) {
        Slot& slot = slots.at(i % 2);
        // SOLUTION
        collect(gpu, slot, results); // Until this returns, the GPU may be reading the input.
        vkw::write(slot.input, batches[i]);
        // STARTER
        // vkw::write(slot.input, batches[i]);
        // collect(gpu, slot, results);
        // END
        vkw::submit(gpu, slot.commands, slot.fence);
        slot.in_flight = true;
    }
    collect(gpu, slots.at(batches.size() % 2), results);
    collect(gpu, slots.at((batches.size() + 1) % 2), results);
    return results;
}

void triple_in_batches(const vkw::Options& options) {
    const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
    const auto size = std::min<std::size_t>(options.count(1, 3), numbers.size());
    std::vector batches((numbers.size() + size - 1) / size, std::vector<float>(size));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        batches[i / size][i % size] = numbers[i];
    }

    const vkw::Context gpu{options};
    const auto layout = vkw::create_set_layout(gpu, 2);
    const auto pipeline = vkw::create_pipeline(gpu, layout, "early_refill.spv");
    std::array<Slot, 2> slots;
    for (Slot& slot : slots) {
        slot.input = vkw::create_buffer(gpu, size * sizeof(float));
        slot.output = vkw::create_buffer(gpu, size * sizeof(float));
        slot.set = vkw::create_descriptor_set(gpu, layout,
                                              {vkw::whole(slot.input), vkw::whole(slot.output)});
        slot.commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
            vkw::record_dispatch(recording, pipeline, slot.set, vkw::group_count(gpu, size, 64));
            vkw::record_host_barrier(recording);
        });
        const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        slot.fence = {gpu.device, vkDestroyFence};
        VKW_CHECK(vkCreateFence(gpu.device, &info, nullptr, slot.fence.put()));
    }
    const auto results = triple(gpu, slots, batches);
    vkw::print_numbers("out:", std::span{results}.first(numbers.size()));
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Triples numbers in batches.",
                           {{"FILE", "A file of numbers (default: 1 to 10)"},
                            {"BATCH", "Numbers in a batch (default: 3)"}}};
    return vkw::run(argc, argv, usage, triple_in_batches);
}
