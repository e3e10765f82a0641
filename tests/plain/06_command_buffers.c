// The dispatch is in a secondary command buffer, and the memory is mapped before the wait.

#include "plain.h"

int main(int argc, char** argv) {
    static float numbers[most_numbers];
    require(argc == 2, "a file");
    const uint32_t count = read_numbers(argv[1], numbers);
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Pipeline pipeline =
        make_pipeline(&gpu, read_own_shader(argv[0], "06_command_buffers.spv"));
    const Buffer buffer = make_buffer(&gpu, count * sizeof(float));
    VkDescriptorPool sets;
    VkDescriptorSet set =
        make_set(&gpu, pipeline.set_layout, 1,
                 &(VkDescriptorBufferInfo){buffer.handle, 0, VK_WHOLE_SIZE}, &sets);

    VkCommandPool pool = make_command_pool(&gpu);
    VkCommandBuffer inner = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    dispatch(inner, pipeline, set, count / 64 + 1);
    CHECK(vkEndCommandBuffer(inner));
    VkCommandBuffer outer = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    vkCmdExecuteCommands(outer, 1, &inner);
    barrier(outer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT);

    memcpy(map(&gpu, buffer.memory, 0), numbers, count * sizeof(float));
    vkUnmapMemory(gpu.device, buffer.memory);
    end_and_submit(&gpu, outer, VK_NULL_HANDLE);
    const float* results = map(&gpu, buffer.memory, 0);
    CHECK(vkQueueWaitIdle(gpu.queue));
    print_numbers(results, count);

    destroy_buffer(&gpu, buffer);
    destroy_pipeline(&gpu, pipeline);
    vkDestroyDescriptorPool(gpu.device, sets, NULL);
    vkDestroyCommandPool(gpu.device, pool, NULL);
    close_gpu(&gpu);
    return 0;
}
