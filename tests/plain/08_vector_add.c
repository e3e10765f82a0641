// Chapter 08's contract, met alone in plain C, and as unlike the chapter as a right program can be:
// Vulkan 1.0, no layers, three allocations, one invocation a group, a buffer barrier, no fence.

#include <vulkan/vulkan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) require((call) == VK_SUCCESS, #call)

enum { most_numbers = 65535, buffer_count = 3 };

typedef struct {
    float values[most_numbers];
    uint32_t count;
} Vector;

static Vector a;
static Vector b;
static VkPhysicalDevice physical_device;
static VkDevice device;
static uint32_t family;
static VkBuffer buffers[buffer_count];
static VkDeviceMemory memories[buffer_count];

static void require(int holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static void read_vector(const char* path, Vector* vector) {
    FILE* file = fopen(path, "r");
    require(file != NULL, path);
    for (char token[64]; vector->count < most_numbers && fscanf(file, "%63s", token) == 1;) {
        char* end = NULL;
        vector->values[vector->count++] = strtof(token, &end);
        if (*end != '\0') {
            fprintf(stderr, "%s: word %u is no number\n", path, vector->count);
            exit(1);
        }
    }
    fclose(file);
}

static void open_device(VkInstance instance) {
    uint32_t count = 1;
    require(vkEnumeratePhysicalDevices(instance, &count, &physical_device) >= 0 && count == 1,
            "a device");
    VkQueueFamilyProperties families[32];
    count = 32;
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families);
    while (family < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)) {
        ++family;
    }
    float priority = 0;
    VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, family, 1, &priority};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, NULL, 0, 1, &queue};
    CHECK(vkCreateDevice(physical_device, &info, NULL, &device));
}

static float* make_buffer(int index, VkDeviceSize bytes) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, NULL, 0, bytes,
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    CHECK(vkCreateBuffer(device, &info, NULL, &buffers[index]));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffers[index], &needs);
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical_device, &memory);
    VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size};
    while (!(needs.memoryTypeBits >> allocation.memoryTypeIndex & 1) ||
           !(memory.memoryTypes[allocation.memoryTypeIndex].propertyFlags &
             VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)) {
        ++allocation.memoryTypeIndex;
    }
    CHECK(vkAllocateMemory(device, &allocation, NULL, &memories[index]));
    CHECK(vkBindBufferMemory(device, buffers[index], memories[index], 0));
    void* mapped = NULL;
    CHECK(vkMapMemory(device, memories[index], 0, bytes, 0, &mapped));
    return mapped;
}

static VkPipeline make_pipeline(const char* program, VkPipelineLayout layout) {
    static uint32_t code[4096];
    char path[4096];
    snprintf(path, sizeof path, "%.*s08_vector_add.spv", (int)(strrchr(program, '/') + 1 - program),
             program);
    FILE* file = fopen(path, "rb");
    require(file != NULL, path);
    VkShaderModuleCreateInfo source = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                       fread(code, 1, sizeof code, file), code};
    fclose(file);
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0,
                  VK_SHADER_STAGE_COMPUTE_BIT, VK_NULL_HANDLE, "main"},
        .layout = layout};
    CHECK(vkCreateShaderModule(device, &source, NULL, &info.stage.module));
    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(device, info.stage.module, NULL);
    return pipeline;
}

static void dispatch(VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0, family};
    VkCommandBufferAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandBufferCount = 1};
    CHECK(vkCreateCommandPool(device, &pool, NULL, &one.commandPool));
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(device, &one, &commands));
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands, a.count, 1, 1);
    VkBufferMemoryBarrier to_host = {VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                     NULL,
                                     VK_ACCESS_SHADER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT,
                                     VK_QUEUE_FAMILY_IGNORED,
                                     VK_QUEUE_FAMILY_IGNORED,
                                     buffers[2],
                                     0,
                                     VK_WHOLE_SIZE};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 0, NULL, 1, &to_host, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));
    VkQueue queue;
    vkGetDeviceQueue(device, family, 0, &queue);
    VkSubmitInfo batch = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(queue, 1, &batch, VK_NULL_HANDLE));
    CHECK(vkDeviceWaitIdle(device));
    vkDestroyCommandPool(device, one.commandPool, NULL);
}

static void add(const char* program) {
    const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorSetLayoutBinding bindings[buffer_count];
    VkDescriptorBufferInfo ranges[buffer_count];
    for (uint32_t i = 0; i < buffer_count; ++i) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, storage, 1, VK_SHADER_STAGE_ALL};
        ranges[i] = (VkDescriptorBufferInfo){buffers[i], 0, VK_WHOLE_SIZE};
    }
    VkDescriptorSetLayoutCreateInfo shape = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             NULL, 0, buffer_count, bindings};
    VkDescriptorSetLayout set_layout;
    CHECK(vkCreateDescriptorSetLayout(device, &shape, NULL, &set_layout));
    VkDescriptorPoolSize size = {storage, 10};
    VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 4, 1, &size};
    VkDescriptorSetAllocateInfo one = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                       VK_NULL_HANDLE, 1, &set_layout};
    CHECK(vkCreateDescriptorPool(device, &pool, NULL, &one.descriptorPool));
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .descriptorCount = buffer_count,
                                  .descriptorType = storage,
                                  .pBufferInfo = ranges};
    CHECK(vkAllocateDescriptorSets(device, &one, &write.dstSet));
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);

    VkPipelineLayoutCreateInfo sets = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1,
                                       &set_layout};
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(device, &sets, NULL, &layout));
    VkPipeline pipeline = make_pipeline(program, layout);
    dispatch(pipeline, layout, write.dstSet);

    vkDestroyDescriptorSetLayout(device, set_layout, NULL);
    vkDestroyDescriptorPool(device, one.descriptorPool, NULL);
    vkDestroyPipelineLayout(device, layout, NULL);
    vkDestroyPipeline(device, pipeline, NULL);
}

int main(int argc, char** argv) {
    if (argc == 3) {
        read_vector(argv[1], &a);
        read_vector(argv[2], &b);
    } else {
        for (; a.count < 16; b.count = ++a.count) {
            a.values[a.count] = (float)a.count;
            b.values[a.count] = (float)(15 - a.count);
        }
    }
    if (a.count != b.count) {
        printf("%s has %u numbers, %s has %u\n", argv[1], a.count, argv[2], b.count);
        return 3;
    }
    VkInstanceCreateInfo instance_info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance instance;
    CHECK(vkCreateInstance(&instance_info, NULL, &instance));
    open_device(instance);
    const size_t bytes = a.count * sizeof(float);
    memcpy(make_buffer(0, bytes), a.values, bytes);
    memcpy(make_buffer(1, bytes), b.values, bytes);
    const float* sums = make_buffer(2, bytes);
    add(argv[0]);

    printf("out:");
    for (uint32_t i = 0; i < a.count; ++i) {
        printf(" %g", sums[i]);
    }
    printf("\ndone\n");
    for (int i = 0; i < buffer_count; ++i) {
        vkFreeMemory(device, memories[i], NULL);
        vkDestroyBuffer(device, buffers[i], NULL);
    }
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(instance, NULL);
    return 0;
}
