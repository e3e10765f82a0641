// The large set comes first, from a pool of its own, by one write, with the halves swapped.

#include "plain.h"

int main(int argc, char** argv) {
    require(argc == 2, "a count");
    const VkDeviceSize bytes = strtoul(argv[1], NULL, 10) * sizeof(float);
    const VkDeviceSize far_half = (bytes + 255) & ~(VkDeviceSize)255;
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer shared = make_buffer(&gpu, far_half + bytes);
    const Buffer single = make_buffer(&gpu, bytes);
    const VkDescriptorBufferInfo ranges[] = {{single.handle, 0, VK_WHOLE_SIZE},
                                             {shared.handle, far_half, VK_WHOLE_SIZE},
                                             {shared.handle, 0, bytes}};
    for (int count = 3; count > 0; count -= 2) {
        VkDescriptorSetLayout layout = make_set_layout(&gpu, (uint32_t)count);
        VkDescriptorPool pool;
        make_set(&gpu, layout, (uint32_t)count, ranges, &pool);
        vkDestroyDescriptorPool(gpu.device, pool, NULL);
        vkDestroyDescriptorSetLayout(gpu.device, layout, NULL);
    }
    printf("offsets: %lu 0\n", (unsigned long)far_half);
    destroy_buffer(&gpu, shared);
    destroy_buffer(&gpu, single);
    close_gpu(&gpu);
    return 0;
}
