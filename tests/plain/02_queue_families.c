// The feature comes by its own structure, and the choice is printed before the table.

#include "plain.h"

int main(void) {
    VkPhysicalDeviceSynchronization2Features feature = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES, NULL, VK_TRUE};
    const Gpu gpu = open_gpu(VK_API_VERSION_1_3, &feature);
    printf("chosen: %u\n", gpu.family);
    for (uint32_t i = 0; i < gpu.family_count; ++i) {
        const VkQueueFlags flags = gpu.families[i].queueFlags;
        printf("family: %u, %u queues: %s%s%s\n", i, gpu.families[i].queueCount,
               flags & VK_QUEUE_TRANSFER_BIT ? "transfer " : "",
               flags & VK_QUEUE_COMPUTE_BIT ? "compute " : "",
               flags & VK_QUEUE_GRAPHICS_BIT ? "graphics" : "");
    }
    close_gpu(&gpu);
    return 0;
}
