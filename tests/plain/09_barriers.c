// One pipeline does both passes, on the two halves of one buffer.

#include "more.h"

int main(int argc, char** argv) {
    static float numbers[most_numbers];
    require(argc == 2, "a file");
    const uint32_t count = read_numbers(argv[1], numbers);
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer buffer = filled_buffer(&gpu, numbers, sizeof(float) * 2 * count);
    const Slot slot = storage(buffer);
    const Kernel kernel = make_kernel(&gpu, read_own_shader(argv[0], "09_barriers.spv"), 1, &slot);
    VkCommandPool pool = make_command_pool(&gpu);
    VkCommandBuffer commands = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    for (uint32_t pass = 0; pass < 2; ++pass) {
        push(commands, kernel, &pass, sizeof pass);
        dispatch(commands, kernel.pipeline, kernel.set, count);
        full_barrier(commands);
    }
    finish(&gpu, pool, commands);
    print_numbers(map(&gpu, buffer.memory, 0), count);
    destroy_buffer(&gpu, buffer);
    destroy_kernel(&gpu, kernel);
    close_gpu(&gpu);
    return 0;
}
