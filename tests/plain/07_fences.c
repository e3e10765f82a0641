// Batches go in pairs through buffers that stay mapped, and one wait takes both fences.

#include "plain.h"

typedef struct {
    Buffer buffer;
    float* mapped;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} Slot;

int main(int argc, char** argv) {
    static float numbers[2 * most_numbers]; // Room to copy whole batches past the last number.
    require(argc == 3, "a file and a batch size");
    const uint32_t count = read_numbers(argv[1], numbers);
    const uint32_t size = (uint32_t)strtoul(argv[2], NULL, 10);
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    VkCommandPool pool = make_command_pool(&gpu);
    const Pipeline pipeline = make_pipeline(&gpu, read_own_shader(argv[0], "07_fences.spv"));
    Slot slots[2];
    VkFence fences[2];
    for (int i = 0; i < 2; ++i) {
        Slot* slot = &slots[i];
        slot->buffer = make_buffer(&gpu, size * sizeof(float));
        slot->mapped = map(&gpu, slot->buffer.memory, 0);
        slot->set =
            make_set(&gpu, pipeline.set_layout, 1,
                     &(VkDescriptorBufferInfo){slot->buffer.handle, 0, VK_WHOLE_SIZE}, &slot->pool);
        CHECK(vkCreateFence(gpu.device, &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                            NULL, &fences[i]));
    }

    for (uint32_t start = 0; start < count; start += 2 * size) {
        const uint32_t used = start + size < count ? 2 : 1;
        for (uint32_t i = 0; i < used; ++i) {
            memcpy(slots[i].mapped, &numbers[start + i * size], size * sizeof(float));
            VkCommandBuffer commands = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
            dispatch(commands, pipeline, slots[i].set, (size + 63) / 64);
            barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT);
            end_and_submit(&gpu, commands, fences[i]);
        }
        CHECK(vkWaitForFences(gpu.device, used, fences, VK_TRUE, UINT64_MAX));
        CHECK(vkResetFences(gpu.device, used, fences));
        for (uint32_t i = 0; i < used; ++i) {
            memcpy(&numbers[start + i * size], slots[i].mapped, size * sizeof(float));
        }
    }
    print_numbers(numbers, count);

    for (int i = 0; i < 2; ++i) {
        vkDestroyFence(gpu.device, fences[i], NULL);
        vkDestroyDescriptorPool(gpu.device, slots[i].pool, NULL);
        destroy_buffer(&gpu, slots[i].buffer);
    }
    vkDestroyCommandPool(gpu.device, pool, NULL);
    destroy_pipeline(&gpu, pipeline);
    close_gpu(&gpu);
    return 0;
}
