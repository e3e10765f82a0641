// Copies and fills, each logged with the ranges that it reads and writes.

#include "tools/inspector/calls/stage.hpp"
#include "tools/inspector/log.hpp"

#include <array>

namespace inspector::calls {
namespace {

Json range(VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size) {
    return {{"buffer", id(buffer)}, {"offset", offset}, {"range", size}};
}

template <typename Region>
void log_copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to, const Region* regions,
              uint32_t count) {
    const auto source = [&](const Region& part) { return range(from, part.srcOffset, part.size); };
    const auto target = [&](const Region& part) { return range(to, part.dstOffset, part.size); };
    log_command("vkCmdCopyBuffer", commands,
                {{"from", each(regions, count, source)}, {"to", each(regions, count, target)}});
}

void copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
          const VkBufferCopy* regions) {
    log_copy(commands, from, to, regions, count);
    NEXT(vkCmdCopyBuffer, commands)(commands, from, to, count, regions);
}

void copy2(VkCommandBuffer commands, const VkCopyBufferInfo2* info) {
    log_copy(commands, info->srcBuffer, info->dstBuffer, info->pRegions, info->regionCount);
    NEXT(vkCmdCopyBuffer2, commands)(commands, info);
}

void log_write(const char* call, VkCommandBuffer commands, const Json& written) {
    log_command(call, commands, {{"from", Json::array()}, {"to", Json::array({written})}});
}

void fill(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
          uint32_t word) {
    log_write("vkCmdFillBuffer", commands, range(buffer, offset, size));
    NEXT(vkCmdFillBuffer, commands)(commands, buffer, offset, size, word);
}

void update(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
            const void* data) {
    log_write("vkCmdUpdateBuffer", commands, range(buffer, offset, size));
    NEXT(vkCmdUpdateBuffer, commands)(commands, buffer, offset, size, data);
}

} // namespace

std::span<const Hook> transfer_hooks() {
    static const std::array hooks{
        HOOK(vkCmdCopyBuffer, copy),
        HOOK(vkCmdCopyBuffer2, copy2),
        HOOK(vkCmdFillBuffer, fill),
        HOOK(vkCmdUpdateBuffer, update),
    };
    return hooks;
}

} // namespace inspector::calls
