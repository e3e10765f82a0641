// Which buffers and images each descriptor set points at.

#include "tools/inspector/host/device.hpp"

namespace inspector::host {
namespace {

// Steps past the end of a binding into the next, as a long write or copy does. False at the last.
bool settle(const Set& set, uint32_t& binding, uint32_t& element) {
    for (auto at = set.lower_bound(binding); at != set.end(); ++at) {
        binding = at->first;
        if (element < at->second.count) {
            return true;
        }
        element -= at->second.count;
    }
    return false;
}

VkResult create_view(VkDevice handle, const VkBufferViewCreateInfo* info,
                     const VkAllocationCallbacks* allocator, VkBufferView* view) {
    const VkResult result = NEXT(vkCreateBufferView, handle)(handle, info, allocator, view);
    if (result == VK_SUCCESS) {
        const Locked device{handle};
        device->views[*view] = {look_up(device->buffers, info->buffer), info->offset, info->range,
                                info->format};
    }
    return result;
}

VkResult create_layout(VkDevice handle, const VkDescriptorSetLayoutCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDescriptorSetLayout* layout) {
    const VkResult result =
        NEXT(vkCreateDescriptorSetLayout, handle)(handle, info, allocator, layout);
    if (result == VK_SUCCESS) {
        Set set;
        for (const auto& binding : items(info->pBindings, info->bindingCount)) {
            set[binding.binding] = {binding.descriptorType, binding.descriptorCount};
        }
        Locked {
            handle
            } -> set_layouts[*layout] = set;
    }
    return result;
}

VkResult allocate_sets(VkDevice handle, const VkDescriptorSetAllocateInfo* info,
                       VkDescriptorSet* sets) {
    const VkResult result = NEXT(vkAllocateDescriptorSets, handle)(handle, info, sets);
    const Locked device{handle};
    for (uint32_t i = 0; result == VK_SUCCESS && i < info->descriptorSetCount; ++i) {
        device->sets[sets[i]] =
            std::make_shared<Set>(look_up(device->set_layouts, info->pSetLayouts[i]));
    }
    return result;
}

void copy_descriptors(const Device& device, const VkCopyDescriptorSet& copy) {
    const auto from = look_up(device.sets, copy.srcSet);
    const auto to = look_up(device.sets, copy.dstSet);
    DescriptorWrite write{copy.dstBinding, copy.dstArrayElement};
    uint32_t binding = copy.srcBinding;
    uint32_t element = copy.srcArrayElement;
    while (from && write.descriptors.size() < copy.descriptorCount &&
           settle(*from, binding, element)) {
        write.descriptors.push_back(look_up((*from)[binding].elements, element++));
    }
    if (to) {
        write.apply_to(*to);
    }
}

void update_sets(VkDevice handle, uint32_t write_count, const VkWriteDescriptorSet* writes,
                 uint32_t copy_count, const VkCopyDescriptorSet* copies) {
    const Locked device{handle};
    for (const auto& write : items(writes, write_count)) {
        if (const auto set = look_up(device->sets, write.dstSet)) {
            resolve(*device, write).apply_to(*set);
        }
    }
    for (const auto& copy : items(copies, copy_count)) {
        copy_descriptors(*device, copy);
    }
    NEXT(vkUpdateDescriptorSets, handle)(handle, write_count, writes, copy_count, copies);
}

VkResult create_template(VkDevice handle, const VkDescriptorUpdateTemplateCreateInfo* info,
                         const VkAllocationCallbacks* allocator, VkDescriptorUpdateTemplate* form) {
    const VkResult result =
        NEXT(vkCreateDescriptorUpdateTemplate, handle)(handle, info, allocator, form);
    if (result == VK_SUCCESS) {
        const auto entries =
            items(info->pDescriptorUpdateEntries, info->descriptorUpdateEntryCount);
        Locked {
            handle
            } -> templates[*form] = {{entries.begin(), entries.end()}};
    }
    return result;
}

void update_with_template(VkDevice handle, VkDescriptorSet target, VkDescriptorUpdateTemplate form,
                          const void* data) {
    const Locked device{handle};
    if (const auto set = look_up(device->sets, target)) {
        for (const auto& write : resolve(*device, device->templates[form], data)) {
            write.apply_to(*set);
        }
    }
    NEXT(vkUpdateDescriptorSetWithTemplate, handle)(handle, target, form, data);
}

} // namespace

void DescriptorWrite::apply_to(Set& set) const {
    uint32_t at_binding = binding;
    uint32_t at_element = element;
    for (const Descriptor& descriptor : descriptors) {
        if (settle(set, at_binding, at_element)) {
            set[at_binding].elements[at_element++] = descriptor;
        }
    }
}

// The pointers that the type does not call for are ignored, and may dangle.
DescriptorWrite resolve(const Device& device, const VkWriteDescriptorSet& write) {
    DescriptorWrite resolved{write.dstBinding, write.dstArrayElement};
    const VkDescriptorType type = write.descriptorType;
    if (type >= VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER &&
        type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC) {
        for (const auto& info : items(write.pBufferInfo, write.descriptorCount)) {
            resolved.descriptors.push_back(
                {look_up(device.buffers, info.buffer), info.offset, info.range});
        }
    } else if (type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
               type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
        for (VkBufferView view : items(write.pTexelBufferView, write.descriptorCount)) {
            resolved.descriptors.push_back(look_up(device.views, view));
        }
    } else if (type >= VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER &&
               type <= VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) {
        for (const auto& info : items(write.pImageInfo, write.descriptorCount)) {
            Descriptor& view =
                resolved.descriptors.emplace_back(look_up(device.image_views, info.imageView));
            view.size = type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ? view.size : view.all_levels;
        }
    }
    return resolved;
}

std::vector<DescriptorWrite> resolve(const Device& device, const Template& form, const void* data) {
    std::vector<DescriptorWrite> writes;
    for (const auto& entry : form.entries) {
        for (uint32_t i = 0; i < entry.descriptorCount; ++i) {
            const void* const value =
                static_cast<const char*>(data) + entry.offset + i * entry.stride;
            writes.push_back(
                resolve(device, {.dstBinding = entry.dstBinding,
                                 .dstArrayElement = entry.dstArrayElement + i,
                                 .descriptorCount = 1,
                                 .descriptorType = entry.descriptorType,
                                 .pImageInfo = static_cast<const VkDescriptorImageInfo*>(value),
                                 .pBufferInfo = static_cast<const VkDescriptorBufferInfo*>(value),
                                 .pTexelBufferView = static_cast<const VkBufferView*>(value)}));
        }
    }
    return writes;
}

std::span<const Hook> descriptor_hooks() {
    static const std::array hooks{
        HOOK(vkCreateBufferView, create_view),
        FORGETTING_HOOK(vkDestroyBufferView, views),
        HOOK(vkCreateDescriptorSetLayout, create_layout),
        HOOK(vkAllocateDescriptorSets, allocate_sets),
        HOOK(vkUpdateDescriptorSets, update_sets),
        HOOK(vkCreateDescriptorUpdateTemplate, create_template),
        HOOK(vkUpdateDescriptorSetWithTemplate, update_with_template),
    };
    return hooks;
}

} // namespace inspector::host
