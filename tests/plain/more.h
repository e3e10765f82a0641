// What the plain C versions of chapters 09 to 18 add to plain.h.
#pragma once

#include "plain.h"

// A pipeline with its one set. Binding `i` has `types[i]`, and points at a range or at a view.
typedef struct {
    Pipeline pipeline;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} Kernel;

typedef struct {
    VkDescriptorType type;
    VkBuffer buffer;
    VkBufferView view;
    VkImageView image;
} Slot;

static inline Slot storage(Buffer buffer) {
    return (Slot){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, buffer.handle};
}

static inline Kernel make_kernel(const Gpu* gpu, VkShaderModuleCreateInfo source, uint32_t count,
                                 const Slot* slots) {
    VkDescriptorSetLayoutBinding bindings[3];
    VkDescriptorPoolSize sizes[3];
    for (uint32_t i = 0; i < count; ++i) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, slots[i].type, 1, VK_SHADER_STAGE_ALL};
        sizes[i] = (VkDescriptorPoolSize){slots[i].type, 1};
    }
    Kernel kernel;
    VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              NULL, 0, count, bindings};
    VkDescriptorSetLayout set_layout;
    CHECK(vkCreateDescriptorSetLayout(gpu->device, &layout, NULL, &set_layout));
    kernel.pipeline = make_pipeline_for(gpu, source, set_layout);
    VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, count, sizes};
    CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &kernel.pool));
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        kernel.pool, 1, &set_layout};
    CHECK(vkAllocateDescriptorSets(gpu->device, &info, &kernel.set));
    for (uint32_t i = 0; i < count; ++i) {
        VkDescriptorBufferInfo range = {slots[i].buffer, 0, VK_WHOLE_SIZE};
        VkWriteDescriptorSet write = {
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            NULL,
            kernel.set,
            i,
            0,
            1,
            slots[i].type,
            &(VkDescriptorImageInfo){NULL, slots[i].image, VK_IMAGE_LAYOUT_GENERAL},
            &range,
            &slots[i].view};
        vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    }
    return kernel;
}

static inline void destroy_kernel(const Gpu* gpu, Kernel kernel) {
    destroy_pipeline(gpu, kernel.pipeline);
    vkDestroyDescriptorPool(gpu->device, kernel.pool, NULL);
}

static inline Buffer filled_buffer(const Gpu* gpu, const void* data, size_t bytes) {
    const Buffer buffer = make_buffer(gpu, bytes);
    memcpy(map(gpu, buffer.memory, 0), data, bytes);
    vkUnmapMemory(gpu->device, buffer.memory);
    return buffer;
}

static inline void push(VkCommandBuffer commands, Kernel kernel, const void* data, uint32_t bytes) {
    vkCmdPushConstants(commands, kernel.pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, bytes,
                       data);
}

static inline void full_barrier(VkCommandBuffer commands) {
    VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                           VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &all, 0, NULL, 0, NULL);
}

// Runs what was recorded, and destroys its pool.
static inline void finish(const Gpu* gpu, VkCommandPool pool, VkCommandBuffer commands) {
    barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT);
    end_and_submit(gpu, commands, VK_NULL_HANDLE);
    CHECK(vkDeviceWaitIdle(gpu->device));
    vkDestroyCommandPool(gpu->device, pool, NULL);
}

// One dispatch with 16 bytes of push constants, after which the kernel is destroyed.
static inline void run_once(const Gpu* gpu, Kernel kernel, uint32_t groups, const uint32_t* words) {
    VkCommandPool pool = make_command_pool(gpu);
    VkCommandBuffer commands = begin(gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    push(commands, kernel, words, 16);
    dispatch(commands, kernel.pipeline, kernel.set, groups);
    finish(gpu, pool, commands);
    destroy_kernel(gpu, kernel);
}

static inline Slot texel_slot(const Gpu* gpu, Buffer buffer) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical_device, VK_FORMAT_R32G32B32A32_SFLOAT,
                                        &properties);
    if (!(properties.bufferFeatures & VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT)) {
        puts("no RGBA32F storage texel buffers");
        exit(77);
    }
    VkBufferViewCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   NULL,
                                   0,
                                   buffer.handle,
                                   VK_FORMAT_R32G32B32A32_SFLOAT,
                                   0,
                                   VK_WHOLE_SIZE};
    Slot slot = {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER};
    CHECK(vkCreateBufferView(gpu->device, &info, NULL, &slot.view));
    return slot;
}

// Chapters 11 and 12: one dispatch for each time, with the time pushed.
static inline void move_texels(const char* program, const char* shader, const char* path,
                               const float* times, uint32_t steps) {
    static float numbers[most_numbers] = {1, 0, 0, 1, 0, 1, 0, 1};
    const uint32_t count = path ? read_numbers(path, numbers) : 8;
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer buffer = filled_buffer(&gpu, numbers, count * sizeof(float));
    const Slot slot = texel_slot(&gpu, buffer);
    const Kernel kernel = make_kernel(&gpu, read_own_shader(program, shader), 1, &slot);
    VkCommandPool pool = make_command_pool(&gpu);
    VkCommandBuffer commands = begin(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    for (uint32_t step = 0; step < steps; ++step) {
        full_barrier(commands);
        push(commands, kernel, &times[step], sizeof(float));
        dispatch(commands, kernel.pipeline, kernel.set, count / 4);
    }
    finish(&gpu, pool, commands);
    print_numbers(map(&gpu, buffer.memory, 0), count);
    vkDestroyBufferView(gpu.device, slot.view, NULL);
    destroy_buffer(&gpu, buffer);
    destroy_kernel(&gpu, kernel);
    close_gpu(&gpu);
}
