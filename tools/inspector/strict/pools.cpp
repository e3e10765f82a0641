// Descriptor pools that hold exactly what they were made for. Running out is legal, so it is a
// finding only while the program has not recovered.

#include "tools/inspector/report.hpp"
#include "tools/inspector/strict/stage.hpp"

#include <fmt/format.h>

#include <array>

namespace inspector::strict {
namespace {

constexpr const char* finding = "pool-too-small";

using Counts = std::map<VkDescriptorType, uint64_t>;

struct Layout {
    Counts fixed;
    std::optional<VkDescriptorType> variable; // Of a binding whose length each set chooses.
};

struct Pool {
    uint32_t max_sets = 0;
    bool may_overflow = false;
    Counts capacity;
    Counts taken;
    std::map<VkDescriptorSet, Counts> sets;
};

std::string in_words(VkDescriptorType type) {
    constexpr std::array names{"SAMPLER",
                               "COMBINED_IMAGE_SAMPLER",
                               "SAMPLED_IMAGE",
                               "STORAGE_IMAGE",
                               "UNIFORM_TEXEL_BUFFER",
                               "STORAGE_TEXEL_BUFFER",
                               "UNIFORM_BUFFER",
                               "STORAGE_BUFFER",
                               "UNIFORM_BUFFER_DYNAMIC",
                               "STORAGE_BUFFER_DYNAMIC"};
    const auto number = static_cast<std::size_t>(type);
    return number < names.size() ? names.at(number) : std::to_string(number);
}

VkResult create_layout(VkDevice device, const VkDescriptorSetLayoutCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDescriptorSetLayout* handle) {
    const auto* flags = find_in_chain<VkDescriptorSetLayoutBindingFlagsCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO);
    Layout layout;
    for (uint32_t i = 0; const auto& binding : items(info->pBindings, info->bindingCount)) {
        if (flags != nullptr && i < flags->bindingCount &&
            (flags->pBindingFlags[i] & VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT) != 0) {
            layout.variable = binding.descriptorType;
        } else {
            layout.fixed[binding.descriptorType] += binding.descriptorCount;
        }
        ++i;
    }
    const VkResult result =
        NEXT(vkCreateDescriptorSetLayout, device)(device, info, allocator, handle);
    if (result == VK_SUCCESS) {
        state_of<Layout>(*handle) = layout;
    }
    return result;
}

VkResult create_pool(VkDevice device, const VkDescriptorPoolCreateInfo* info,
                     const VkAllocationCallbacks* allocator, VkDescriptorPool* handle) {
    constexpr VkDescriptorPoolCreateFlags overallocation = 0x18; // Newer than some headers.
    Pool pool{.max_sets = info->maxSets, .may_overflow = (info->flags & overallocation) != 0};
    for (const auto& size : items(info->pPoolSizes, info->poolSizeCount)) {
        pool.capacity[size.type] += size.descriptorCount;
    }
    const VkResult result = NEXT(vkCreateDescriptorPool, device)(device, info, allocator, handle);
    if (result == VK_SUCCESS) {
        state_of<Pool>(*handle) = pool;
    }
    return result;
}

std::vector<Counts> needs_of(const VkDescriptorSetAllocateInfo& info) {
    const auto* lengths = find_in_chain<VkDescriptorSetVariableDescriptorCountAllocateInfo>(
        info.pNext, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO);
    std::vector<Counts> needs;
    for (uint32_t i = 0; i < info.descriptorSetCount; ++i) {
        const auto& layout = state_of<Layout>(info.pSetLayouts[i]);
        needs.push_back(layout.fixed);
        if (layout.variable && lengths != nullptr && i < lengths->descriptorSetCount) {
            needs.back()[*layout.variable] += lengths->pDescriptorCounts[i];
        }
    }
    return needs;
}

std::optional<std::string> find_shortage(Pool& pool, const Counts& taken, std::size_t sets) {
    if (sets > pool.max_sets) {
        return fmt::format("Its maxSets is {}, and this would make {}.", pool.max_sets, sets);
    }
    for (const auto& [type, count] : taken) {
        if (count > pool.capacity[type]) {
            return fmt::format("It was made with {} of type {}, and its sets would take {}.",
                               pool.capacity[type], in_words(type), count);
        }
    }
    return std::nullopt;
}

VkResult allocate_sets(VkDevice device, const VkDescriptorSetAllocateInfo* info,
                       VkDescriptorSet* sets) {
    auto& pool = state_of<Pool>(info->descriptorPool);
    const std::vector<Counts> needs = needs_of(*info);
    Counts taken = pool.taken;
    for (const Counts& need : needs) {
        for (const auto& [type, count] : need) {
            taken[type] += count;
        }
    }
    const auto shortage = find_shortage(pool, taken, pool.sets.size() + needs.size());
    if (shortage && !pool.may_overflow) {
        report(finding, "",
               "vkAllocateDescriptorSets returned VK_ERROR_OUT_OF_POOL_MEMORY, because the pool "
               "had run out. " +
                   *shortage);
        std::fill_n(sets, needs.size(), VK_NULL_HANDLE);
        return VK_ERROR_OUT_OF_POOL_MEMORY;
    }
    const VkResult result = NEXT(vkAllocateDescriptorSets, device)(device, info, sets);
    if (result == VK_SUCCESS) {
        withdraw(finding, "");
        pool.taken = taken;
        for (std::size_t i = 0; i < needs.size(); ++i) {
            pool.sets[sets[i]] = needs[i];
        }
    }
    return result;
}

VkResult free_sets(VkDevice device, VkDescriptorPool handle, uint32_t count,
                   const VkDescriptorSet* sets) {
    auto& pool = state_of<Pool>(handle);
    for (VkDescriptorSet set : items(sets, count)) {
        for (const auto& [type, taken] : pool.sets[set]) {
            pool.taken[type] -= taken;
        }
        pool.sets.erase(set);
    }
    return NEXT(vkFreeDescriptorSets, device)(device, handle, count, sets);
}

VkResult reset_pool(VkDevice device, VkDescriptorPool handle, VkDescriptorPoolResetFlags flags) {
    auto& pool = state_of<Pool>(handle);
    pool.sets.clear();
    pool.taken.clear();
    return NEXT(vkResetDescriptorPool, device)(device, handle, flags);
}

// Making do with the sets that it has is another way to recover.
void bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
               uint32_t first, uint32_t count, const VkDescriptorSet* sets, uint32_t offset_count,
               const uint32_t* offsets) {
    if (std::ranges::count(items(sets, count), VkDescriptorSet{}) == 0) {
        withdraw(finding, "");
    }
    NEXT(vkCmdBindDescriptorSets, commands)
    (commands, point, layout, first, count, sets, offset_count, offsets);
}

} // namespace

std::span<const Hook> pool_hooks() {
    static const std::array hooks{
        HOOK(vkCreateDescriptorSetLayout, create_layout), HOOK(vkCreateDescriptorPool, create_pool),
        HOOK(vkAllocateDescriptorSets, allocate_sets),    HOOK(vkFreeDescriptorSets, free_sets),
        HOOK(vkResetDescriptorPool, reset_pool),          HOOK(vkCmdBindDescriptorSets, bind_sets),
    };
    return hooks;
}

} // namespace inspector::strict
