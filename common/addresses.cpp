#include "common/addresses.hpp"

#include "common/barriers.hpp"
#include "common/commands.hpp"

namespace vkw {
namespace {

Buffer create_addressed(const Context& gpu, VkDeviceSize bytes) {
    Buffer buffer{gpu.device, bytes, {gpu.device, vkFreeMemory}, {gpu.device, vkDestroyBuffer}};
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, buffer.handle.put()));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(gpu.device, buffer.handle, &needs);
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo allocation{
        VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size,
        find_memory_type(memory, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)};
    VKW_CHECK(vkAllocateMemory(gpu.device, &allocation, nullptr, buffer.memory.put()));
    VKW_CHECK(vkBindBufferMemory(gpu.device, buffer.handle, buffer.memory, 0));
    return buffer;
}

} // namespace

Context context_with_addresses(const Options& options) {
    VkPhysicalDeviceVulkan12Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .bufferDeviceAddress = VK_TRUE,
    };
    return Context{options, {}, {.features = &features}};
}

Buffer upload_addressed_bytes(const Context& gpu, std::span<const std::byte> bytes) {
    const Buffer plain = upload_bytes(gpu, bytes, 0);
    Buffer buffer = create_addressed(gpu, bytes.size());
    const Commands copy = record_commands(gpu, [&](VkCommandBuffer commands) {
        const VkBufferCopy region{.size = bytes.size()};
        vkCmdCopyBuffer(commands, plain.handle, buffer.handle, 1, &region);
        record_barrier(commands, copy_write, shader_read | shader_write | copy_read);
    });
    submit_and_wait(gpu, copy);
    return buffer;
}

VkDeviceAddress address_of(const Buffer& buffer) {
    const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = buffer.handle};
    return vkGetBufferDeviceAddress(buffer.device, &info);
}

std::vector<uint32_t> pointers_to(std::initializer_list<const Buffer*> buffers,
                                  std::initializer_list<uint32_t> more) {
    std::vector<uint32_t> words;
    for (const Buffer* const buffer : buffers) {
        const VkDeviceAddress address = address_of(*buffer);
        words.push_back(static_cast<uint32_t>(address));
        words.push_back(static_cast<uint32_t>(address >> 32U));
    }
    words.insert(words.end(), more);
    return words;
}

} // namespace vkw
