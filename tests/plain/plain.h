// What the plain C versions of the chapters share. They show that a contract asks for
// behaviour, and not for the chapter's language, helpers, Vulkan version or order of calls.
#pragma once

#include <vulkan/vulkan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) require((call) == VK_SUCCESS, #call)

enum { most_numbers = 1 << 18, most_families = 32 };

typedef struct {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkQueueFamilyProperties families[most_families];
    uint32_t family_count;
    uint32_t family;
    VkDevice device;
    VkQueue queue;
} Gpu;

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
} Buffer;

typedef struct {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
} Pipeline;

static inline void require(int holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

// It takes the last family that computes, where the chapters take the first.
static inline Gpu open_gpu_with(VkInstanceCreateInfo instance, uint32_t version,
                                const void* features) {
    Gpu gpu = {.family_count = most_families};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = version};
    instance.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
    instance.pApplicationInfo = &application;
    CHECK(vkCreateInstance(&instance, NULL, &gpu.instance));
    uint32_t one = 1;
    require(vkEnumeratePhysicalDevices(gpu.instance, &one, &gpu.physical_device) >= 0, "a device");
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &gpu.family_count, gpu.families);
    for (uint32_t i = 0; i < gpu.family_count; ++i) {
        gpu.family = gpu.families[i].queueFlags & VK_QUEUE_COMPUTE_BIT ? i : gpu.family;
    }
    VkDeviceQueueCreateInfo queues = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = gpu.family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &(float){0.5F}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features, 0, 1, &queues};
    CHECK(vkCreateDevice(gpu.physical_device, &device, NULL, &gpu.device));
    vkGetDeviceQueue(gpu.device, gpu.family, 0, &gpu.queue);
    return gpu;
}

static inline Gpu open_gpu(uint32_t version, const void* features) {
    return open_gpu_with((VkInstanceCreateInfo){0}, version, features);
}

static inline void close_gpu(const Gpu* gpu) {
    vkDestroyDevice(gpu->device, NULL);
    vkDestroyInstance(gpu->instance, NULL);
}

static inline VkBuffer unbound_buffer(const Gpu* gpu, VkDeviceSize bytes,
                                      VkMemoryRequirements* needs) {
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer));
    vkGetBufferMemoryRequirements(gpu->device, buffer, needs);
    return buffer;
}

static inline VkDeviceMemory allocate_with(const Gpu* gpu, VkDeviceSize bytes, uint32_t allowed,
                                           VkMemoryPropertyFlags flag) {
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &types);
    uint32_t type = 0;
    while (!(allowed >> type & 1) || !(types.memoryTypes[type].propertyFlags & flag)) {
        ++type;
    }
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, bytes, type};
    VkDeviceMemory memory;
    CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
    return memory;
}

static inline VkDeviceMemory allocate(const Gpu* gpu, VkDeviceSize bytes, uint32_t allowed) {
    return allocate_with(gpu, bytes, allowed, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

static inline Buffer make_buffer(const Gpu* gpu, VkDeviceSize bytes) {
    VkMemoryRequirements needs;
    Buffer buffer = {unbound_buffer(gpu, bytes, &needs)};
    buffer.memory = allocate(gpu, needs.size, needs.memoryTypeBits);
    CHECK(vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
    return buffer;
}

static inline void* map(const Gpu* gpu, VkDeviceMemory memory, VkDeviceSize offset) {
    void* mapped = NULL;
    CHECK(vkMapMemory(gpu->device, memory, offset, VK_WHOLE_SIZE, 0, &mapped));
    return mapped;
}

static inline void destroy_buffer(const Gpu* gpu, Buffer buffer) {
    vkFreeMemory(gpu->device, buffer.memory, NULL);
    vkDestroyBuffer(gpu->device, buffer.handle, NULL);
}

// The bindings are listed backwards, which means the same.
static inline VkDescriptorSetLayout make_set_layout(const Gpu* gpu, uint32_t count) {
    VkDescriptorSetLayoutBinding bindings[3];
    for (uint32_t i = 0; i < count; ++i) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            count - 1 - i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL};
    }
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            NULL, 0, count, bindings};
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &layout));
    return layout;
}

static inline VkDescriptorSet make_set(const Gpu* gpu, VkDescriptorSetLayout layout, uint32_t count,
                                       const VkDescriptorBufferInfo* ranges,
                                       VkDescriptorPool* pool) {
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count};
    VkDescriptorPoolCreateInfo pool_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 1, &size};
    CHECK(vkCreateDescriptorPool(gpu->device, &pool_info, NULL, pool));
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, *pool,
                                        1, &layout};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .descriptorCount = count,
                                  .descriptorType = size.type,
                                  .pBufferInfo = ranges};
    CHECK(vkAllocateDescriptorSets(gpu->device, &info, &write.dstSet));
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    return write.dstSet;
}

static inline VkShaderModuleCreateInfo read_shader(const char* path) {
    static uint32_t code[1 << 16];
    FILE* file = fopen(path, "rb");
    require(file != NULL, path);
    const size_t bytes = fread(code, 1, sizeof code, file);
    fclose(file);
    require(bytes >= 20 && bytes % 4 == 0 && code[0] == 0x07230203, "the file is SPIR-V");
    return (VkShaderModuleCreateInfo){
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = code};
}

static inline VkShaderModuleCreateInfo read_own_shader(const char* program, const char* name) {
    char path[4096];
    snprintf(path, sizeof path, "%.*s/%s", (int)(strrchr(program, '/') - program), program, name);
    return read_shader(path);
}

static inline Pipeline make_pipeline_for(const Gpu* gpu, VkShaderModuleCreateInfo source,
                                         VkDescriptorSetLayout set_layout) {
    VkShaderModule shader;
    CHECK(vkCreateShaderModule(gpu->device, &source, NULL, &shader));
    Pipeline pipeline = {set_layout};
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, 16};
    VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &pipeline.set_layout, 1, &range};
    CHECK(vkCreatePipelineLayout(gpu->device, &layout, NULL, &pipeline.layout));
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        NULL,
                                        0,
                                        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL,
                                         0, VK_SHADER_STAGE_COMPUTE_BIT, shader, "main"},
                                        pipeline.layout};
    CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline.handle));
    vkDestroyShaderModule(gpu->device, shader, NULL);
    return pipeline;
}

static inline Pipeline make_pipeline(const Gpu* gpu, VkShaderModuleCreateInfo source) {
    return make_pipeline_for(gpu, source, make_set_layout(gpu, 1));
}

static inline void destroy_pipeline(const Gpu* gpu, Pipeline pipeline) {
    vkDestroyPipeline(gpu->device, pipeline.handle, NULL);
    vkDestroyPipelineLayout(gpu->device, pipeline.layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, pipeline.set_layout, NULL);
}

static inline VkCommandPool make_command_pool(const Gpu* gpu) {
    VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = gpu->family};
    VkCommandPool pool;
    CHECK(vkCreateCommandPool(gpu->device, &info, NULL, &pool));
    return pool;
}

static inline VkCommandBuffer begin(const Gpu* gpu, VkCommandPool pool,
                                    VkCommandBufferLevel level) {
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool,
                                        level, 1};
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(gpu->device, &info, &commands));
    VkCommandBufferInheritanceInfo nothing = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    VkCommandBufferBeginInfo flags = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL, 0,
                                      &nothing};
    CHECK(vkBeginCommandBuffer(commands, &flags));
    return commands;
}

static inline void dispatch(VkCommandBuffer commands, Pipeline pipeline, VkDescriptorSet set,
                            uint32_t groups) {
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1, &set,
                            0, NULL);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vkCmdDispatch(commands, groups, 1, 1);
}

static inline void barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                           VkPipelineStageFlags to) {
    VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                              VK_ACCESS_MEMORY_READ_BIT};
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &memory, 0, NULL, 0, NULL);
}

static inline void end_and_submit(const Gpu* gpu, VkCommandBuffer commands, VkFence fence) {
    CHECK(vkEndCommandBuffer(commands));
    VkSubmitInfo batch = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(gpu->queue, 1, &batch, fence));
}

static inline uint32_t read_numbers(const char* path, float* numbers) {
    FILE* file = fopen(path, "r");
    require(file != NULL, path);
    uint32_t count = 0;
    for (char word[64]; count < most_numbers && fscanf(file, "%63s", word) == 1;) {
        numbers[count++] = strtof(word, NULL);
    }
    fclose(file);
    return count;
}

static inline void print_labelled(const char* label, const float* numbers, uint32_t count) {
    printf("%s", label);
    for (uint32_t i = 0; i < count; ++i) {
        printf("\t%f", numbers[i]);
    }
    printf("\r\n");
}

static inline void print_numbers(const float* numbers, uint32_t count) {
    print_labelled("out:", numbers, count);
}
