#include "common/buffer.hpp"

#include <fmt/format.h>

#include <cstring>

namespace vkw {
namespace {

void* map(const Buffer& buffer, std::size_t bytes) {
    if (bytes > buffer.size) {
        throw Error{fmt::format("cannot copy {} bytes: the buffer holds {}.", bytes, buffer.size)};
    }
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(buffer.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return mapped;
}

} // namespace

VkDeviceSize align_up(VkDeviceSize value, VkDeviceSize alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

uint32_t find_memory_type(const VkPhysicalDeviceMemoryProperties& memory, uint32_t allowed_types,
                          VkMemoryPropertyFlags wanted) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool allowed = (allowed_types & (1U << type)) != 0;
        if (allowed && (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
            return type;
        }
    }
    throw Error{fmt::format("no memory type in the mask {:#b} has all of the flags {:#x}.",
                            allowed_types, wanted)};
}

Buffer create_buffer(const Context& gpu, VkDeviceSize bytes) {
    return create_buffer(gpu, bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                         VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                             VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

Buffer create_buffer(const Context& gpu, VkDeviceSize bytes, VkBufferUsageFlags usage,
                     VkMemoryPropertyFlags wanted) {
    const uint32_t limit = gpu.properties.limits.maxStorageBufferRange;
    if (bytes == 0 || (bytes > limit && (usage & VK_BUFFER_USAGE_STORAGE_BUFFER_BIT) != 0)) {
        throw Error{fmt::format("cannot make a storage buffer of {} bytes: {} takes 1 to {} "
                                "(maxStorageBufferRange).",
                                bytes, gpu.properties.deviceName, limit)};
    }
    Buffer buffer{
        .device = gpu.device,
        .size = bytes,
        .memory{gpu.device, vkFreeMemory},
        .handle{gpu.device, vkDestroyBuffer},
    };
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = usage,
        .sharingMode = VK_SHARING_MODE_EXCLUSIVE,
    };
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, buffer.handle.put()));

    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(gpu.device, buffer.handle, &needs);
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    const VkMemoryAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = find_memory_type(memory, needs.memoryTypeBits, wanted),
    };
    VKW_CHECK(vkAllocateMemory(gpu.device, &allocation, nullptr, buffer.memory.put()));
    VKW_CHECK(vkBindBufferMemory(gpu.device, buffer.handle, buffer.memory, 0));
    return buffer;
}

void write_bytes(const Buffer& buffer, std::span<const std::byte> bytes) {
    std::memcpy(map(buffer, bytes.size()), bytes.data(), bytes.size());
    vkUnmapMemory(buffer.device, buffer.memory);
}

void read_bytes(const Buffer& buffer, std::span<std::byte> bytes) {
    std::memcpy(bytes.data(), map(buffer, bytes.size()), bytes.size());
    vkUnmapMemory(buffer.device, buffer.memory);
}

} // namespace vkw
