// 03_pack_buffers (build). Make one storage buffer of each size, all in one host-visible, coherent
// allocation, with no more padding than their alignments ask for. Fill the first with the byte 1,
// the second with 2, and so on. Print "offsets:" and where each is bound.
//
//   Try it:   ./workbook run 03_pack_buffers 100 1 300
//   Check it: ./workbook check 03_pack_buffers

#include "common/context.hpp"

#include <fmt/format.h>

#include <cstring>

namespace {

// SOLUTION
uint32_t cpu_memory_type(const vkw::Context& gpu, uint32_t allowed_types) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const VkMemoryPropertyFlags flags = memory.memoryTypes[type].propertyFlags;
        if ((allowed_types & (1U << type)) != 0 &&
            (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0 &&
            (flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0) {
            return type;
        }
    }
    throw vkw::Error{"no host-visible, coherent memory type suits all of the buffers."};
}

// END
void pack(const vkw::Context& gpu, const std::vector<VkDeviceSize>& sizes) {
    // SOLUTION
    std::vector<vkw::Handle<VkBuffer>> buffers;
    std::vector<VkDeviceSize> offsets;
    VkDeviceSize end = 0;
    uint32_t allowed_types = ~0U;
    for (const VkDeviceSize size : sizes) {
        const VkBufferCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = size,
            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
        };
        auto& buffer = buffers.emplace_back(gpu.device, vkDestroyBuffer);
        VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, buffer.put()));
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(gpu.device, buffer, &needs);
        offsets.push_back((end + needs.alignment - 1) / needs.alignment * needs.alignment);
        end = offsets.back() + needs.size;
        allowed_types &= needs.memoryTypeBits;
    }

    const VkMemoryAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = end,
        .memoryTypeIndex = cpu_memory_type(gpu, allowed_types),
    };
    vkw::Handle<VkDeviceMemory> memory{gpu.device, vkFreeMemory};
    VKW_CHECK(vkAllocateMemory(gpu.device, &allocation, nullptr, memory.put()));
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));

    fmt::print("offsets:");
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        VKW_CHECK(vkBindBufferMemory(gpu.device, buffers[i], memory, offsets[i]));
        std::memset(static_cast<char*>(mapped) + offsets[i], static_cast<int>(i + 1), sizes[i]);
        fmt::print(" {}", offsets[i]);
    }
    fmt::print("\n");
    // STARTER
    // // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Packs buffers into one allocation.",
                           {{"BYTES...", "The size of each (default: one of 100)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        std::vector<VkDeviceSize> sizes{options.count(0, 100)};
        while (sizes.size() < options.arguments.size()) {
            sizes.push_back(options.count(sizes.size(), 1));
        }
        pack(vkw::Context{options}, sizes);
    });
}
