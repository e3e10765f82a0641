#include "common/descriptors.hpp"

namespace vkw {

Handle<VkDescriptorSetLayout> create_set_layout(const Context& gpu, uint32_t bindings) {
    std::vector<VkDescriptorSetLayoutBinding> slots;
    for (uint32_t binding = 0; binding < bindings; ++binding) {
        slots.push_back({
            .binding = binding,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
        });
    }
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = bindings,
        .pBindings = slots.data(),
    };
    Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}

VkDescriptorBufferInfo whole(const Buffer& buffer) {
    return {.buffer = buffer.handle, .offset = 0, .range = buffer.size};
}

DescriptorSet create_descriptor_set(const Context& gpu, VkDescriptorSetLayout layout,
                                    const std::vector<VkDescriptorBufferInfo>& ranges) {
    const auto count = static_cast<uint32_t>(ranges.size());
    const VkDescriptorPoolSize size{
        .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .descriptorCount = count,
    };
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    DescriptorSet set{.pool{gpu.device, vkDestroyDescriptorPool}};
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &pool_info, nullptr, set.pool.put()));

    const VkDescriptorSetAllocateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = set.pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    VKW_CHECK(vkAllocateDescriptorSets(gpu.device, &set_info, &set.handle));

    std::vector<VkWriteDescriptorSet> writes;
    for (uint32_t binding = 0; binding < count; ++binding) {
        writes.push_back({
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set.handle,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .pBufferInfo = &ranges[binding],
        });
    }
    vkUpdateDescriptorSets(gpu.device, count, writes.data(), 0, nullptr);
    return set;
}

} // namespace vkw
