// 31_count_up (fill). Two batches work on one buffer, and no barrier lies between them. Put them in
// order with a timeline semaphore, and let the CPU wait for that too. Write the three functions.
//
//   Try it:   ./workbook run 31_count_up
//   Check it: ./workbook check 31_count_up

#include "common/barriers.hpp"
#include "common/launch.hpp"

namespace {

// Its value starts at 0.
vkw::Handle<VkSemaphore> create_timeline(const vkw::Context& gpu) {
    vkw::Handle<VkSemaphore> timeline{gpu.device, vkDestroySemaphore};
    // TODO
    return timeline;
}

// The batch starts once the timeline has reached `value`, and then raises it by 1. This returns at
// once.
void submit_at(const vkw::Context& gpu, const vkw::Commands& commands, VkSemaphore timeline,
               uint64_t value) {
    throw vkw::Error{"submit_at is not written yet."};
}

void wait_for(const vkw::Context& gpu, VkSemaphore timeline, uint64_t value) {
    // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Turns each number x into 3x + 1, twice.",
                           {{"FILE", "A file of numbers"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto given = vkw::numbers_from_file(options, 0, {1, 2, 3});
        VkPhysicalDeviceVulkan12Features features{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
            .timelineSemaphore = VK_TRUE};
        const vkw::Context gpu{options, {}, {.features = &features}};
        const auto numbers = vkw::create_buffer(gpu, given);
        const vkw::Recorder bind =
            vkw::prepare_binding(gpu, {.shader = "count_up.spv", .buffers{vkw::whole(numbers)}});
        const auto record = [&](VkCommandBuffer commands) {
            bind(commands);
            vkCmdDispatch(commands, vkw::group_count(gpu, given.size(), 64), 1, 1);
            vkw::record_host_barrier(commands);
        };
        const auto first = vkw::record_commands(gpu, record);
        const auto second = vkw::record_commands(gpu, record);
        const auto timeline = create_timeline(gpu);
        submit_at(gpu, first, timeline, 0);
        submit_at(gpu, second, timeline, 1);
        wait_for(gpu, timeline, 2);
        vkw::print_numbers("out:", vkw::read<float>(numbers));
        VKW_CHECK(vkDeviceWaitIdle(gpu.device)); // Before the timeline goes. The chapter says why.
    });
}
