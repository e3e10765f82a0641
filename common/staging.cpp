#include "common/staging.hpp"

#include "common/barriers.hpp"
#include "common/commands.hpp"

namespace vkw {
namespace {

// Coherent memory needs no flush and no invalidate, and every device has some.
Buffer create_staging(const Context& gpu, VkDeviceSize bytes, VkBufferUsageFlags usage) {
    return create_buffer(gpu, bytes, usage,
                         VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                             VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

} // namespace

Buffer upload_bytes(const Context& gpu, std::span<const std::byte> bytes,
                    VkBufferUsageFlags usage) {
    Buffer buffer =
        create_buffer(gpu, bytes.size(),
                      usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const Buffer staging = create_staging(gpu, bytes.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    write_bytes(staging, bytes);
    submit_and_wait(gpu, record_commands(gpu, [&](VkCommandBuffer commands) {
                        const VkBufferCopy region{.size = bytes.size()};
                        vkCmdCopyBuffer(commands, staging.handle, buffer.handle, 1, &region);
                        // We cannot know what will use the buffer next.
                        record_barrier(
                            commands, copy_write,
                            {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                             VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT});
                    }));
    return buffer;
}

void download_bytes(const Context& gpu, const Buffer& buffer, std::span<std::byte> bytes) {
    const Buffer staging = create_staging(gpu, bytes.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    submit_and_wait(gpu, record_commands(gpu, [&](VkCommandBuffer commands) {
                        record_barrier(commands, shader_write, copy_read);
                        const VkBufferCopy region{.size = bytes.size()};
                        vkCmdCopyBuffer(commands, buffer.handle, staging.handle, 1, &region);
                        record_barrier(commands, copy_write, host_read);
                    }));
    read_bytes(staging, bytes);
}

} // namespace vkw
