// The result is copied to a second buffer, and the host barrier is a submission of its own.

#include "plain.h"

int main(int argc, char** argv) {
    const uint32_t count = argc > 1 ? (uint32_t)argc - 1 : 8;
    const VkBufferCopy all = {0, 0, count * sizeof(float)};
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer work = make_buffer(&gpu, all.size);
    const Buffer result = make_buffer(&gpu, all.size);
    float* numbers = map(&gpu, work.memory, 0);
    for (uint32_t i = 0; i < count; ++i) {
        numbers[i] = argc > 1 ? strtof(argv[i + 1], NULL) : (float)i + 1;
    }
    const Pipeline pipeline = make_pipeline(&gpu, read_own_shader(argv[0], "00_hello_compute.spv"));
    VkDescriptorPool sets;
    VkDescriptorSet set = make_set(&gpu, pipeline.set_layout, 1,
                                   &(VkDescriptorBufferInfo){work.handle, 0, all.size}, &sets);
    VkCommandPool pool = make_command_pool(&gpu);

    VkCommandBuffer first = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    dispatch(first, pipeline, set, (count + 63) / 64);
    barrier(first, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT);
    vkCmdCopyBuffer(first, work.handle, result.handle, 1, &all);
    end_and_submit(&gpu, first, VK_NULL_HANDLE);
    VkCommandBuffer second = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    barrier(second, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT);
    end_and_submit(&gpu, second, VK_NULL_HANDLE);
    CHECK(vkDeviceWaitIdle(gpu.device));
    print_numbers(map(&gpu, result.memory, 0), count);

    vkDestroyCommandPool(gpu.device, pool, NULL);
    vkDestroyDescriptorPool(gpu.device, sets, NULL);
    destroy_pipeline(&gpu, pipeline);
    destroy_buffer(&gpu, work);
    destroy_buffer(&gpu, result);
    close_gpu(&gpu);
    return 0;
}
