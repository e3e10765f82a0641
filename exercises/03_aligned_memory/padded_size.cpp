// 03_padded_size (fix). Two buffers share one allocation. `run` prints their offsets and
// validation is silent, whatever sizes you give. The check's device is less easy to please. Make
// the program right on both.
//
//   Try it:   ./workbook run 03_padded_size 100 20
//   Check it: ./workbook check 03_padded_size

#include "common/context.hpp"

#include <fmt/format.h>

#include <cstring>

namespace {

VkDeviceSize align_up(VkDeviceSize value, VkDeviceSize alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

struct Buffer {
    vkw::Handle<VkBuffer> handle;
    VkDeviceSize bytes;
    VkMemoryRequirements needs;
};

struct Plan {
    VkDeviceSize second_offset;
    VkDeviceSize allocation_size;
};

Plan place(const Buffer& first, const Buffer& second) {
    const VkDeviceSize offset = align_up(first.bytes, 64);
    return {.second_offset = offset, .allocation_size = offset + second.bytes};
}

Buffer create_buffer(const vkw::Context& gpu, VkDeviceSize bytes) {
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
    };
    Buffer buffer{.handle = {gpu.device, vkDestroyBuffer}, .bytes = bytes};
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, buffer.handle.put()));
    vkGetBufferMemoryRequirements(gpu.device, buffer.handle, &buffer.needs);
    return buffer;
}

// A host-visible, coherent type among those that the mask allows.
uint32_t cpu_memory_type(const vkw::Context& gpu, uint32_t allowed_types) {
    constexpr VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((allowed_types & (1U << type)) != 0 &&
            (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
            return type;
        }
    }
    throw vkw::Error{"the mask allows no host-visible, coherent memory type."};
}

void bind_and_fill(const vkw::Context& gpu, const Buffer& a, const Buffer& b) {
    const Plan plan = place(a, b);
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = plan.allocation_size,
        .memoryTypeIndex = cpu_memory_type(gpu, a.needs.memoryTypeBits & b.needs.memoryTypeBits),
    };
    vkw::Handle<VkDeviceMemory> memory{gpu.device, vkFreeMemory};
    VKW_CHECK(vkAllocateMemory(gpu.device, &info, nullptr, memory.put()));
    VKW_CHECK(vkBindBufferMemory(gpu.device, a.handle, memory, 0));
    VKW_CHECK(vkBindBufferMemory(gpu.device, b.handle, memory, plan.second_offset));

    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    std::memset(mapped, 'a', a.bytes);
    std::memset(static_cast<std::byte*>(mapped) + plan.second_offset, 'b', b.bytes);
    vkUnmapMemory(gpu.device, memory);
    fmt::print("offsets: 0 {}\n", plan.second_offset);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Puts two buffers in one allocation.",
                           {{"A", "The first buffer's size in bytes (default: 100)"},
                            {"B", "The second's (default: 20)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        bind_and_fill(gpu, create_buffer(gpu, options.count(0, 100)),
                      create_buffer(gpu, options.count(1, 20)));
    });
}
