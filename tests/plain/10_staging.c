// Each step is a submission of its own, and a wait takes the place of each barrier between them.

#include "more.h"

static void copy(const Gpu* gpu, Buffer from, Buffer to, VkDeviceSize bytes) {
    VkCommandPool pool = make_command_pool(gpu);
    VkCommandBuffer commands = begin(gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    vkCmdCopyBuffer(commands, from.handle, to.handle, 1, &(VkBufferCopy){0, 0, bytes});
    finish(gpu, pool, commands);
}

static Buffer make_device_buffer(const Gpu* gpu, VkDeviceSize bytes) {
    VkMemoryRequirements needs;
    Buffer buffer = {unbound_buffer(gpu, bytes, &needs)};
    buffer.memory =
        allocate_with(gpu, needs.size, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
    return buffer;
}

int main(int argc, char** argv) {
    static float numbers[most_numbers];
    require(argc == 2, "a file");
    const uint32_t count = read_numbers(argv[1], numbers);
    const size_t bytes = count * sizeof(float);
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer staging = filled_buffer(&gpu, numbers, bytes);
    const Buffer on_device = make_device_buffer(&gpu, bytes);
    const Slot slot = storage(on_device);
    copy(&gpu, staging, on_device, bytes);
    run_once(&gpu, make_kernel(&gpu, read_own_shader(argv[0], "10_staging.spv"), 1, &slot),
             count / 64 + 1, (uint32_t[4]){0});
    copy(&gpu, on_device, staging, bytes);
    print_numbers(map(&gpu, staging.memory, 0), count);
    destroy_buffer(&gpu, staging);
    destroy_buffer(&gpu, on_device);
    close_gpu(&gpu);
    return 0;
}
