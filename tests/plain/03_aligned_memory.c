// The second buffer is made first and placed first, and each is filled through its own mapping.

#include "plain.h"

int main(int argc, char** argv) {
    require(argc == 3, "two sizes");
    const size_t a_bytes = strtoul(argv[1], NULL, 10);
    const size_t b_bytes = strtoul(argv[2], NULL, 10);
    const Gpu gpu = open_gpu(VK_API_VERSION_1_1, NULL);
    VkMemoryRequirements a_needs;
    VkMemoryRequirements b_needs;
    VkBuffer b = unbound_buffer(&gpu, b_bytes, &b_needs);
    VkBuffer a = unbound_buffer(&gpu, a_bytes, &a_needs);
    const VkDeviceSize a_offset = (b_needs.size / a_needs.alignment + 1) * a_needs.alignment;
    VkDeviceMemory memory =
        allocate(&gpu, a_offset + a_needs.size, a_needs.memoryTypeBits & b_needs.memoryTypeBits);

    memset(map(&gpu, memory, 0), 'b', b_bytes);
    vkUnmapMemory(gpu.device, memory);
    memset(map(&gpu, memory, a_offset), 'a', a_bytes);
    const VkBindBufferMemoryInfo both[] = {
        {VK_STRUCTURE_TYPE_BIND_BUFFER_MEMORY_INFO, NULL, a, memory, a_offset},
        {VK_STRUCTURE_TYPE_BIND_BUFFER_MEMORY_INFO, NULL, b, memory, 0}};
    CHECK(vkBindBufferMemory2(gpu.device, 2, both));
    printf("offsets: %lu 0\n", (unsigned long)a_offset);

    vkDestroyBuffer(gpu.device, b, NULL);
    destroy_buffer(&gpu, (Buffer){a, memory});
    close_gpu(&gpu);
    return 0;
}
