// Swapchains: the waits between acquiring an image, drawing into it, and presenting it.

#include "common/drawing.hpp"
#include "common/fence.hpp"
#include "tests/inspector/rig.hpp"

namespace {

using namespace vkw;

constexpr const char* group = "windows";

constexpr VkPipelineStageFlags colour_output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr VkPipelineStageFlags all_commands = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
constexpr VkPipelineStageFlags top_of_pipe = VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;

// How the acquire, and then the drawing, is waited for.
enum class Wait { never, by_semaphore, on_the_cpu };

struct Habits {
    Wait for_the_image = Wait::by_semaphore;
    Wait for_the_drawing = Wait::by_semaphore;
    VkPipelineStageFlags waiting_stage = colour_output;
    VkPipelineStageFlags transitions_source = colour_output;
    bool has_a_semaphore_an_image = true;
};

void show_frames(const Habits& habits) {
    const Display display{{.values{{"--width", "32"}, {"--height", "32"}}}, "case"};
    if (!display.window) {
        throw Error{"there is no display."};
    }
    const Context& gpu = display.gpu;
    const Swapchain swapchain = create_swapchain(gpu, display.surface, display.showing.extent, {});
    const auto fence = create_fence(gpu);
    const auto semaphore = create_semaphore(gpu);
    const bool waits_for_image = habits.for_the_image == Wait::by_semaphore;
    const bool waits_for_drawing = habits.for_the_drawing == Wait::by_semaphore;

    for (std::size_t frame = 0; frame < 12; ++frame) {
        uint32_t index = 0;
        const auto acquired = create_fence(gpu);
        VKW_CHECK(vkAcquireNextImageKHR(gpu.device, swapchain.handle, UINT64_MAX,
                                        waits_for_image ? VkSemaphore{semaphore} : VK_NULL_HANDLE,
                                        waits_for_image ? VK_NULL_HANDLE : VkFence{acquired},
                                        &index));
        if (habits.for_the_image == Wait::on_the_cpu) {
            wait_and_reset(gpu, acquired);
        }
        const SwapchainImage& image = swapchain.images[index];
        const auto& drawn =
            habits.has_a_semaphore_an_image ? image.drawn : swapchain.images[frame % 2].drawn;
        const Commands commands = record_commands(gpu, [&](VkCommandBuffer recording) {
            record_transition(recording, image.handle,
                              {undefined.layout, {habits.transitions_source, 0}}, drawn_to);
            record_pass(recording, image.view, swapchain.extent, [] {});
            record_transition(recording, image.handle, drawn_to,
                              {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, {colour_output, 0}});
        });
        const VkSubmitInfo batch{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .waitSemaphoreCount = waits_for_image ? 1U : 0U,
                                 .pWaitSemaphores = semaphore.address(),
                                 .pWaitDstStageMask = &habits.waiting_stage,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &commands.handle,
                                 .signalSemaphoreCount = waits_for_drawing ? 1U : 0U,
                                 .pSignalSemaphores = drawn.address()};
        VKW_CHECK(vkQueueSubmit(gpu.queue, 1, &batch, fence));
        if (habits.for_the_drawing == Wait::on_the_cpu) {
            VKW_CHECK(vkQueueWaitIdle(gpu.queue));
        }
        const VkPresentInfoKHR present{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                       .waitSemaphoreCount = batch.signalSemaphoreCount,
                                       .pWaitSemaphores = drawn.address(),
                                       .swapchainCount = 1,
                                       .pSwapchains = swapchain.handle.address(),
                                       .pImageIndices = &index};
        VKW_CHECK(vkQueuePresentKHR(gpu.queue, &present));
        wait_and_reset(gpu, fence);
    }
    VKW_CHECK(vkDeviceWaitIdle(gpu.device));
}

CASE(present_waits_for_nothing, "presented-too-soon") {
    show_frames({.for_the_drawing = is_wrong ? Wait::never : Wait::on_the_cpu});
}

CASE(present_semaphore_by_frame, "present-semaphore-reused") {
    show_frames({.has_a_semaphore_an_image = !is_wrong});
}

CASE(acquire_not_awaited, "hazard") {
    show_frames({.for_the_image = is_wrong ? Wait::never : Wait::on_the_cpu});
}

CASE(transition_before_the_wait, "hazard") {
    show_frames({.waiting_stage = is_wrong ? colour_output : all_commands,
                 .transitions_source = is_wrong ? top_of_pipe : all_commands});
}

} // namespace
