#include "common/mixed_set.hpp"

namespace vkw {

MixedSet create_mixed_set(const Context& gpu, const std::vector<Descriptor>& descriptors) {
    const auto count = static_cast<uint32_t>(descriptors.size());
    std::vector<VkDescriptorSetLayoutBinding> slots;
    std::vector<VkDescriptorPoolSize> sizes;
    for (uint32_t binding = 0; binding < count; ++binding) {
        slots.push_back({binding, descriptors[binding].type, 1, descriptors[binding].stages});
        sizes.push_back({descriptors[binding].type, 1});
    }
    MixedSet mixed{
        .layout{gpu.device, vkDestroyDescriptorSetLayout},
        .set{.pool{gpu.device, vkDestroyDescriptorPool}},
    };
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = slots.data(),
    };
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &layout_info, nullptr, mixed.layout.put()));
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = count,
        .pPoolSizes = sizes.data(),
    };
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &pool_info, nullptr, mixed.set.pool.put()));
    const VkDescriptorSetAllocateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = mixed.set.pool,
        .descriptorSetCount = 1,
        .pSetLayouts = mixed.layout.address(),
    };
    VKW_CHECK(vkAllocateDescriptorSets(gpu.device, &set_info, &mixed.set.handle));

    std::vector<VkWriteDescriptorSet> writes;
    for (uint32_t binding = 0; binding < count; ++binding) {
        writes.push_back({
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = mixed.set.handle,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = descriptors[binding].type,
            .pImageInfo = &descriptors[binding].image,
            .pBufferInfo = &descriptors[binding].range,
            .pTexelBufferView = &descriptors[binding].view,
        });
    }
    vkUpdateDescriptorSets(gpu.device, count, writes.data(), 0, nullptr);
    return mixed;
}

} // namespace vkw
