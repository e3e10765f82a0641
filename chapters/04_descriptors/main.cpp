// Chapter 04: tell a shader where its buffers are.

#include "common/buffer.hpp"

#include <fmt/format.h>

namespace {

// [create-layout]
vkw::Handle<VkDescriptorSetLayout> create_layout(const vkw::Context& gpu, uint32_t binding_count) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (uint32_t number = 0; number < binding_count; ++number) {
        bindings.push_back({
            .binding = number,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .descriptorCount = 1, // More would make this one binding an array.
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
        });
    }
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = binding_count,
        .pBindings = bindings.data(),
    };
    vkw::Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}
// [create-layout]

// [create-pool]
vkw::Handle<VkDescriptorPool> create_pool(const vkw::Context& gpu, uint32_t sets,
                                          uint32_t descriptors) {
    const VkDescriptorPoolSize size{
        .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .descriptorCount = descriptors, // For all the sets together, not for each.
    };
    const VkDescriptorPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    vkw::Handle<VkDescriptorPool> pool{gpu.device, vkDestroyDescriptorPool};
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &info, nullptr, pool.put()));
    return pool;
}
// [create-pool]

// [allocate-set]
VkDescriptorSet allocate_set(const vkw::Context& gpu, VkDescriptorPool pool,
                             VkDescriptorSetLayout layout) {
    const VkDescriptorSetAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    VkDescriptorSet set{}; // No vkw::Handle: the pool owns it.
    VKW_CHECK(vkAllocateDescriptorSets(gpu.device, &info, &set));
    return set;
}
// [allocate-set]

// [write-binding]
void point_binding_at(const vkw::Context& gpu, VkDescriptorSet set, uint32_t binding,
                      const vkw::Buffer& buffer, VkDeviceSize offset, VkDeviceSize bytes) {
    const VkDescriptorBufferInfo range{.buffer = buffer.handle, .offset = offset, .range = bytes};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .dstArrayElement = 0,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &range,
    };
    // Not a command for the GPU: the set has changed by the time that this returns.
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    fmt::print("  binding {} -> bytes {} to {} of a buffer of {}\n", binding, offset,
               offset + bytes - 1, buffer.size);
}
// [write-binding]

} // namespace

// [main-function]
int main(int argc, char** argv) {
    const vkw::Usage usage{"Points two descriptor sets at storage buffers.",
                           {{"COUNT", "Floats behind each binding (default: 25)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        const VkDeviceSize bytes = options.count(0, 25) * sizeof(float);
        // A descriptor's offset has an alignment of its own, apart from that of chapter 03.
        const VkDeviceSize second_half =
            vkw::align_up(bytes, gpu.properties.limits.minStorageBufferOffsetAlignment);
        const auto single = vkw::create_buffer(gpu, bytes); // Chapter 03
        const auto shared = vkw::create_buffer(gpu, second_half + bytes);

        const auto one_binding = create_layout(gpu, 1);
        const auto three_bindings = create_layout(gpu, 3);
        const auto pool = create_pool(gpu, 2, 1 + 3);

        fmt::print("a set of one binding\n");
        VkDescriptorSet small_set = allocate_set(gpu, pool, one_binding);
        point_binding_at(gpu, small_set, 0, single, 0, bytes);

        fmt::print("a set of three bindings, the last two on one buffer\n");
        VkDescriptorSet large_set = allocate_set(gpu, pool, three_bindings);
        point_binding_at(gpu, large_set, 0, single, 0, bytes);
        point_binding_at(gpu, large_set, 1, shared, 0, bytes);
        point_binding_at(gpu, large_set, 2, shared, second_half, bytes);
        fmt::print("offsets: 0 {}\n", second_half);
    });
}
// [main-function]
