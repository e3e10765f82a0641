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
    // SOLUTION
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                     .pNext = &type};
    VKW_CHECK(vkCreateSemaphore(gpu.device, &info, nullptr, timeline.put()));
    // STARTER
    // // TODO
    // END
    return timeline;
}

// The batch starts once the timeline has reached `value`, and then raises it by 1. This returns at
// once.
void submit_at(const vkw::Context& gpu, const vkw::Commands& commands, VkSemaphore timeline,
               uint64_t value) {
    // SOLUTION
    const VkSemaphoreSubmitInfo wait{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                     .semaphore = timeline,
                                     .value = value,
                                     .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    VkSemaphoreSubmitInfo signal = wait;
    signal.value = value + 1;
    const VkCommandBufferSubmitInfo recording{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                              .commandBuffer = commands.handle};
    const VkSubmitInfo2 batch{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = 1,
        .pWaitSemaphoreInfos = &wait,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &recording,
        .signalSemaphoreInfoCount = 1,
        .pSignalSemaphoreInfos = &signal,
    };
    VKW_CHECK(vkQueueSubmit2(gpu.queue, 1, &batch, VK_NULL_HANDLE));
    // STARTER
    // throw vkw::Error{"submit_at is not written yet."};
    // END
}

void wait_for(const vkw::Context& gpu, VkSemaphore timeline, uint64_t value) {
    // SOLUTION
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &timeline,
                                   .pValues = &value};
    VKW_CHECK(vkWaitSemaphores(gpu.device, &info, UINT64_MAX));
    // STARTER
    // // TODO
    // END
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
