// Chapter 07: keep two batches in flight, and let fences say when each is done.

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace {

// [create-fence]
vkw::Handle<VkFence> create_fence(const vkw::Context& gpu) {
    const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}; // Unsignalled.
    vkw::Handle<VkFence> fence{gpu.device, vkDestroyFence};
    VKW_CHECK(vkCreateFence(gpu.device, &info, nullptr, fence.put()));
    return fence;
}
// [create-fence]

// [poll]
bool is_signalled(const vkw::Context& gpu, VkFence fence) {
    const VkResult fence_status = vkGetFenceStatus(gpu.device, fence);
    if (fence_status == VK_NOT_READY) { // An answer, not an error.
        return false;
    }
    VKW_CHECK(fence_status);
    return true;
}
// [poll]

// [wait-for]
void wait_for(const vkw::Context& gpu, VkFence fence) {
    constexpr uint64_t one_second = 1'000'000'000; // Time-outs are in nanoseconds.
    VkResult fence_wait = vkWaitForFences(gpu.device, 1, &fence, VK_TRUE, one_second);
    while (fence_wait == VK_TIMEOUT) {
        // A time-out cancels nothing. The batch still runs, so all that we may do is wait again.
        fmt::print(stderr, "Still waiting for the GPU. Ctrl-C stops the program.\n");
        fence_wait = vkWaitForFences(gpu.device, 1, &fence, VK_TRUE, one_second);
    }
    VKW_CHECK(fence_wait);
}
// [wait-for]

// [slot-type]
// Everything that one batch uses. From the submit to the wait, it all belongs to the GPU.
struct Slot {
    vkw::Buffer buffer;
    vkw::DescriptorSet set;
    vkw::Commands commands;
    vkw::Handle<VkFence> fence;
};

Slot create_slot(const vkw::Context& gpu, VkDescriptorSetLayout layout,
                 const vkw::Pipeline& pipeline, std::size_t batch_size) {
    const uint32_t groups = vkw::group_count(gpu, batch_size, 64);
    Slot slot{.buffer = vkw::create_buffer(gpu, batch_size * sizeof(float))};
    slot.set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(slot.buffer)});
    slot.commands = vkw::record_commands(gpu, [&](VkCommandBuffer commands) { // Chapter 06
        vkw::record_dispatch(commands, pipeline, slot.set, groups);
        vkw::record_host_barrier(commands);
    });
    slot.fence = create_fence(gpu);
    return slot;
}
// [slot-type]

// [start-and-finish]
void start(const vkw::Context& gpu, const Slot& slot, std::span<const float> numbers) {
    std::vector<float> batch(slot.buffer.size / sizeof(float)); // Zeros pad a short last batch.
    std::ranges::copy(numbers, batch.begin());
    vkw::write(slot.buffer, batch);
    vkw::submit(gpu, slot.commands, slot.fence); // The last argument of vkQueueSubmit2.
}

void finish(const vkw::Context& gpu, const Slot& slot, std::span<float> results) {
    if (!is_signalled(gpu, slot.fence)) {
        // A program with other work to do would do it here, and poll again.
        wait_for(gpu, slot.fence);
    }
    VKW_CHECK(vkResetFences(gpu.device, 1, slot.fence.address())); // Waiting does not reset it.
    std::copy_n(vkw::read<float>(slot.buffer).begin(), results.size(), results.begin());
}
// [start-and-finish]

// [two-in-flight]
void triple_in_batches(const vkw::Context& gpu, const std::array<Slot, 2>& slots,
                       std::span<float> numbers, std::size_t batch_size) {
    const std::size_t batches = (numbers.size() + batch_size - 1) / batch_size;
    const auto part = [&](std::size_t batch) {
        const auto rest = numbers.subspan(batch * batch_size);
        return rest.first(std::min(batch_size, rest.size()));
    };
    // Start a batch before finishing the one before it, so that the GPU has work while we wait.
    for (std::size_t batch = 0; batch <= batches; ++batch) {
        if (batch < batches) {
            start(gpu, slots[batch % 2], part(batch));
            fmt::print("start  batch {} in slot {}\n", batch, batch % 2);
        }
        if (batch > 0) {
            finish(gpu, slots[(batch - 1) % 2], part(batch - 1));
            fmt::print("finish batch {}\n", batch - 1);
        }
    }
}
// [two-in-flight]

} // namespace

// [main-function]
int main(int argc, char** argv) {
    const vkw::Usage usage{"Triples numbers on the GPU, with two batches in flight.",
                           {{"FILE", "A text file of numbers (default: 1 to 10)"},
                            {"BATCH", "Numbers in a batch (default: 3)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
        const auto batch_size = std::min<std::size_t>(options.count(1, 3), numbers.size());
        const vkw::Context gpu{options};
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto pipeline = vkw::create_pipeline(gpu, layout, "triple.spv");
        const std::array slots{create_slot(gpu, layout, pipeline, batch_size),
                               create_slot(gpu, layout, pipeline, batch_size)};
        triple_in_batches(gpu, slots, numbers, batch_size);
        vkw::print_numbers("out:", numbers);
    });
}
// [main-function]
