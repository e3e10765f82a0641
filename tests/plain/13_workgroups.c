// The shader counts the cells with an atomic, and only the wanted cell writes its IDs.

#include "more.h"

int main(int argc, char** argv) {
    uint32_t grid[4] = {512, 512, 511, 511};
    for (int i = 1; i < argc && i <= 4; ++i) {
        grid[i - 1] = (uint32_t)strtoul(argv[i], NULL, 10);
    }
    require(grid[0] - 1 < 8 * 65535 && grid[1] - 1 < 8 * 65535, "each side is from 1 to 524280");
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer buffer = filled_buffer(&gpu, (float[10]){0}, sizeof(float[10]));
    const Slot slot = storage(buffer);
    const Kernel kernel =
        make_kernel(&gpu, read_own_shader(argv[0], "13_workgroups.spv"), 1, &slot);
    VkCommandPool pool = make_command_pool(&gpu);
    VkCommandBuffer commands = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.pipeline.handle);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.pipeline.layout, 0, 1,
                            &kernel.set, 0, NULL);
    push(commands, kernel, grid, sizeof grid);
    vkCmdDispatch(commands, (grid[0] + 7) / 8, (grid[1] + 7) / 8, 1);
    finish(&gpu, pool, commands);
    const void* results = map(&gpu, buffer.memory, 0);
    print_numbers(results, 9);
    printf("covered: %u\n", ((const uint32_t*)results)[9]);
    destroy_buffer(&gpu, buffer);
    destroy_kernel(&gpu, kernel);
    close_gpu(&gpu);
    return 0;
}
