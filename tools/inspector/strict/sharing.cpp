// Everywhere else that a program names a queue family, the driver must hear of the real one.

#include "tools/inspector/strict/stage.hpp"

#include <array>

namespace inspector::strict {
namespace {

struct Family {
    uint32_t index = 0; // Of a command pool or a command buffer, as the program knows it.
};

VkResult create_command_pool(VkDevice device, const VkCommandPoolCreateInfo* info,
                             const VkAllocationCallbacks* allocator, VkCommandPool* pool) {
    VkCommandPoolCreateInfo real = *info;
    real.queueFamilyIndex = real_family(device);
    const VkResult result = NEXT(vkCreateCommandPool, device)(device, &real, allocator, pool);
    if (result == VK_SUCCESS) {
        state_of<Family>(*pool).index = info->queueFamilyIndex;
    }
    return result;
}

VkResult allocate_commands(VkDevice device, const VkCommandBufferAllocateInfo* info,
                           VkCommandBuffer* buffers) {
    const VkResult result = NEXT(vkAllocateCommandBuffers, device)(device, info, buffers);
    for (uint32_t i = 0; result == VK_SUCCESS && i < info->commandBufferCount; ++i) {
        state_of<Family>(buffers[i]) = state_of<Family>(info->commandPool);
    }
    return result;
}

// Within one real family there is no ownership to transfer.
template <typename Barrier>
std::vector<Barrier> without_transfers(VkCommandBuffer commands, const Barrier* first,
                                       uint32_t count) {
    std::vector<Barrier> barriers;
    for (Barrier barrier : items(first, count)) {
        if constexpr (requires { barrier.oldLayout; }) {
            // Both halves of a transfer name the change of layout, and it must happen once.
            if (barrier.srcQueueFamilyIndex != barrier.dstQueueFamilyIndex &&
                barrier.dstQueueFamilyIndex == state_of<Family>(commands).index) {
                barrier.oldLayout = barrier.newLayout;
            }
        }
        barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
        barriers.push_back(barrier);
    }
    return barriers;
}

void barrier(VkCommandBuffer commands, VkPipelineStageFlags source,
             VkPipelineStageFlags destination, VkDependencyFlags flags, uint32_t global_count,
             const VkMemoryBarrier* global, uint32_t buffer_count,
             const VkBufferMemoryBarrier* buffers, uint32_t image_count,
             const VkImageMemoryBarrier* images) {
    NEXT(vkCmdPipelineBarrier, commands)
    (commands, source, destination, flags, global_count, global, buffer_count,
     without_transfers(commands, buffers, buffer_count).data(), image_count,
     without_transfers(commands, images, image_count).data());
}

void barrier2(VkCommandBuffer commands, const VkDependencyInfo* info) {
    const auto buffers =
        without_transfers(commands, info->pBufferMemoryBarriers, info->bufferMemoryBarrierCount);
    const auto images =
        without_transfers(commands, info->pImageMemoryBarriers, info->imageMemoryBarrierCount);
    VkDependencyInfo real = *info;
    real.pBufferMemoryBarriers = buffers.data();
    real.pImageMemoryBarriers = images.data();
    NEXT(vkCmdPipelineBarrier2, commands)(commands, &real);
}

} // namespace

#define SHARED_OBJECT_HOOK(name)                                                                   \
    HOOK(name, [](VkDevice device, auto* info, auto* allocator, auto* object) {                    \
        const auto real = for_one_family(*info);                                                   \
        return NEXT(name, device)(device, &real, allocator, object);                               \
    })

std::span<const Hook> sharing_hooks() {
    static const std::array hooks{
        HOOK(vkCreateCommandPool, create_command_pool),
        HOOK(vkAllocateCommandBuffers, allocate_commands),
        HOOK(vkCmdPipelineBarrier, barrier),
        HOOK(vkCmdPipelineBarrier2, barrier2),
        SHARED_OBJECT_HOOK(vkCreateBuffer),
        SHARED_OBJECT_HOOK(vkCreateImage),
    };
    return hooks;
}

} // namespace inspector::strict
