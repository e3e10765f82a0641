// Copies, fills and updates of buffers.

#include "tools/inspector/host/execution.hpp"

namespace inspector::host {
namespace {

constexpr Stages copying = VK_PIPELINE_STAGE_2_COPY_BIT;

Use transfer(const Device& device, VkBuffer buffer, uint64_t offset, uint64_t size, bool is_write,
             Stages stage) {
    return use_of(look_up(device.buffers, buffer), offset, size, is_write, stage,
                  is_write ? VK_ACCESS_2_TRANSFER_WRITE_BIT : VK_ACCESS_2_TRANSFER_READ_BIT);
}

template <typename Region>
void record_copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to,
                 std::span<const Region> regions) {
    const Locked device{commands};
    std::vector<std::vector<Use>> parts;
    for (const Region& region : regions) {
        parts.push_back({transfer(*device, from, region.srcOffset, region.size, false, copying),
                         transfer(*device, to, region.dstOffset, region.size, true, copying)});
    }
    record(*device, commands, [parts](Execution& execution) {
        execution.begin_command("vkCmdCopyBuffer");
        for (const auto& uses : parts) {
            execution.perform(uses);
        }
    });
}

void copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
          const VkBufferCopy* regions) {
    record_copy(commands, from, to, items(regions, count));
    NEXT(vkCmdCopyBuffer, commands)(commands, from, to, count, regions);
}

void copy2(VkCommandBuffer commands, const VkCopyBufferInfo2* info) {
    record_copy(commands, info->srcBuffer, info->dstBuffer,
                items(info->pRegions, info->regionCount));
    NEXT(vkCmdCopyBuffer2, commands)(commands, info);
}

void record_write(const char* name, VkCommandBuffer commands, VkBuffer buffer, uint64_t offset,
                  uint64_t size, Stages stage) {
    const Locked device{commands};
    record(
        *device, commands,
        [name, use = transfer(*device, buffer, offset, size, true, stage)](Execution& execution) {
            execution.begin_command(name);
            execution.perform({use});
        });
}

void fill(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
          uint32_t word) {
    record_write("vkCmdFillBuffer", commands, buffer, offset, size, VK_PIPELINE_STAGE_2_CLEAR_BIT);
    NEXT(vkCmdFillBuffer, commands)(commands, buffer, offset, size, word);
}

void update(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
            const void* data) {
    record_write("vkCmdUpdateBuffer", commands, buffer, offset, size,
                 VK_PIPELINE_STAGE_2_CLEAR_BIT);
    NEXT(vkCmdUpdateBuffer, commands)(commands, buffer, offset, size, data);
}

// How much it writes depends on the kind of query.
void copy_queries(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count,
                  VkBuffer buffer, VkDeviceSize offset, VkDeviceSize stride,
                  VkQueryResultFlags flags) {
    const Locked device{commands};
    Use use = transfer(*device, buffer, offset, VK_WHOLE_SIZE, true, copying);
    use.certainty = Certainty::unknown;
    record(*device, commands, [use](Execution& execution) {
        execution.begin_command("vkCmdCopyQueryPoolResults");
        execution.perform({use});
    });
    NEXT(vkCmdCopyQueryPoolResults, commands)
    (commands, pool, first, count, buffer, offset, stride, flags);
}

} // namespace

std::span<const Hook> transfer_hooks() {
    static const std::array hooks{
        HOOK(vkCmdCopyBuffer, copy),
        HOOK(vkCmdCopyBuffer2, copy2),
        HOOK(vkCmdFillBuffer, fill),
        HOOK(vkCmdUpdateBuffer, update),
        HOOK(vkCmdCopyQueryPoolResults, copy_queries),
    };
    return hooks;
}

} // namespace inspector::host
