// Memory, buffers and mappings.

#include "tools/inspector/gate.hpp"
#include "tools/inspector/host/addresses.hpp"
#include "tools/inspector/host/downstream.hpp"
#include "tools/inspector/host/upstream.hpp"
#include "tools/inspector/report.hpp"

#include <atomic>

namespace inspector::host {
namespace {

// Counted over the process, in the order that they were made.
std::atomic<uint64_t> buffers_made = 0;
std::atomic<uint64_t> allocations_made = 0;

// Fills new memory with poison where it can be reached, and shadows it if the program may map it.
VkResult prepare(const Device& device, VkDeviceMemory handle, bool is_visible, Memory& memory) {
    if (!is_visible && !device.can_map_everything) {
        return VK_SUCCESS;
    }
    void* mapped = nullptr;
    const VkResult result =
        NEXT(vkMapMemory, device.handle)(device.handle, handle, 0, VK_WHOLE_SIZE, 0, &mapped);
    if (result != VK_SUCCESS) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    const std::span words{static_cast<uint32_t*>(mapped), (memory.size + 3) / 4};
    if (!is_visible) {
        make_fresh(words);
        NEXT(vkUnmapMemory, device.handle)(device.handle, handle);
        return VK_SUCCESS;
    }
    try {
        memory.shadow = std::make_unique<Shadow>(words);
        return VK_SUCCESS;
    } catch (const std::bad_alloc&) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
}

VkResult allocate(VkDevice handle, const VkMemoryAllocateInfo* info,
                  const VkAllocationCallbacks* allocator, VkDeviceMemory* allocation) {
    const Locked device{handle};
    const VkMemoryPropertyFlags flags =
        device->memory_properties.memoryTypes[info->memoryTypeIndex % VK_MAX_MEMORY_TYPES]
            .propertyFlags;
    VkMemoryAllocateInfo in_words = *info;
    in_words.allocationSize = (info->allocationSize + 3) / 4 * 4;
    VkResult result = NEXT(vkAllocateMemory, handle)(handle, &in_words, allocator, allocation);
    if (result != VK_SUCCESS || info->allocationSize == 0) {
        return result;
    }
    auto memory = std::make_shared<Memory>();
    memory->name = "allocation " + std::to_string(++allocations_made);
    memory->handle = *allocation;
    memory->size = info->allocationSize;
    memory->is_coherent = (flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0;
    // Debug printf takes 32 MiB for its lines. To shadow those would be most of a short run.
    if (is_recording_a_dispatch()) {
        device->memories[*allocation] = std::move(memory);
        return result;
    }
    result =
        prepare(*device, *allocation, (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0, *memory);
    if (result == VK_SUCCESS) {
        memory->freshness = {memory->size, memory->shadow ? memory->shadow->words()
                                                          : std::span<const uint32_t>{}};
        device->memories[*allocation] = std::move(memory);
    } else {
        NEXT(vkFreeMemory, handle)(handle, *allocation, allocator);
    }
    return result;
}

void free_memory(VkDevice handle, VkDeviceMemory allocation,
                 const VkAllocationCallbacks* allocator) {
    const Locked device{handle};
    if (const auto memory = look_up(device->memories, allocation)) {
        find_overrun(*memory);
        find_pointers_in_use(*memory);
        find_writes_in_use(*memory, {0, memory->size});
        *memory = {.name = memory->name};
        device->in_use.erase(memory);
        device->memories.erase(allocation);
    }
    NEXT(vkFreeMemory, handle)(handle, allocation, allocator);
}

VkResult create_buffer(VkDevice handle, const VkBufferCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkBuffer* buffer) {
    constexpr uint64_t followed =
        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
        VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
        VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
        VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    uint64_t usage = info->usage;
#ifdef VK_VERSION_1_4
    if (const auto* wide = find_in_chain<VkBufferUsageFlags2CreateInfo>(
            info->pNext, VK_STRUCTURE_TYPE_BUFFER_USAGE_FLAGS_2_CREATE_INFO)) {
        usage = wide->usage;
    }
#endif
    const VkResult result = NEXT(vkCreateBuffer, handle)(handle, info, allocator, buffer);
    if (result == VK_SUCCESS) {
        Locked {
            handle
            } -> buffers[*buffer] = std::make_shared<Buffer>(
                Buffer{.name = "buffer " + std::to_string(++buffers_made),
                       .size = info->size,
                       .is_shared = info->sharingMode == VK_SHARING_MODE_CONCURRENT,
                       .has_unfollowed_usage = (usage & ~followed) != 0});
    }
    return result;
}

void destroy_buffer(VkDevice handle, VkBuffer doomed, const VkAllocationCallbacks* allocator) {
    const Locked device{handle};
    const auto buffer = look_up(device->buffers, doomed);
    if (buffer && buffer->memory && buffer->address != 0) {
        find_pointers_in_use(*buffer->memory, buffer.get());
    }
    device->buffers.erase(doomed);
    NEXT(vkDestroyBuffer, handle)(handle, doomed, allocator);
}

VkDeviceAddress get_address(VkDevice handle, const VkBufferDeviceAddressInfo* info) {
    const Locked device{handle};
    const VkDeviceAddress address = NEXT(vkGetBufferDeviceAddress, handle)(handle, info);
    if (const auto buffer = look_up(device->buffers, info->buffer)) {
        buffer->address = address;
    }
    return address;
}

void note_binding(VkDevice handle, const VkBindBufferMemoryInfo& info) {
    const Locked device{handle};
    const auto buffer = look_up(device->buffers, info.buffer);
    const auto memory = look_up(device->memories, info.memory);
    if (buffer && memory) {
        buffer->memory = memory;
        buffer->range = Range{0, memory->size}.part(info.memoryOffset, buffer->size);
        std::erase_if(memory->buffers, [](const auto& each) { return each.expired(); });
        memory->buffers.push_back(buffer);
    }
}

void note_binding(VkDevice handle, const VkBindImageMemoryInfo& info) {
    const Locked device{handle};
    if (const auto image = look_up(device->images, info.image)) {
        image->memory->freshness = {image->size, {}}; // Only now: an unbound one may be vast.
        return;
    }
    report(events_or_images, "", "vkBindImageMemory");
    if (const auto memory = look_up(device->memories, info.memory)) {
        memory->holds_an_image = true;
    }
}

VkResult bind_buffer(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    note_binding(device, {.buffer = buffer, .memory = memory, .memoryOffset = offset});
    return NEXT(vkBindBufferMemory, device)(device, buffer, memory, offset);
}

VkResult bind_image(VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize offset) {
    note_binding(device, VkBindImageMemoryInfo{.image = image, .memory = memory});
    return NEXT(vkBindImageMemory, device)(device, image, memory, offset);
}

// Memory that the program may not map is left to the driver. Validation has reported it.
VkResult map(VkDevice handle, VkDeviceMemory allocation, VkDeviceSize offset, VkDeviceSize size,
             VkMemoryMapFlags flags, void** data) {
    const Locked device{handle};
    const auto memory = look_up(device->memories, allocation);
    if (!memory || !memory->shadow) {
        return NEXT(vkMapMemory, handle)(handle, allocation, offset, size, flags, data);
    }
    memory->mapping = Memory::mapped;
    memory->mapped_range = Range{0, memory->size}.part(offset, size);
    // What an earlier mapping wrote just past this one is no overrun.
    const uint64_t end = memory->mapped_range.end;
    memory->overrun_from = memory->shadow->is_overrun(end) ? memory->size : end;
    set_tripwires(*memory, device->finished);
    *data = memory->shadow->pages().programs_view() + memory->mapped_range.begin;
    return VK_SUCCESS;
}

void unmap(VkDevice handle, VkDeviceMemory allocation) {
    const Locked device{handle};
    const auto memory = look_up(device->memories, allocation);
    if (!memory || !memory->shadow) {
        NEXT(vkUnmapMemory, handle)(handle, allocation);
        return;
    }
    find_overrun(*memory);
    memory->mapping = Memory::unmapped;
    set_tripwires(*memory, device->finished);
}

template <typename Visit>
VkResult for_each_range(VkDevice handle, std::span<const VkMappedMemoryRange> ranges, Visit visit) {
    const Locked device{handle};
    for (const VkMappedMemoryRange& range : ranges) {
        const auto memory = look_up(device->memories, range.memory);
        if (memory && memory->shadow && !memory->is_coherent) {
            visit(
                *device, *memory,
                memory->mapped_range.within(Range{0, memory->size}.part(range.offset, range.size)));
        }
    }
    return VK_SUCCESS;
}

VkResult flush_ranges(VkDevice handle, uint32_t count, const VkMappedMemoryRange* ranges) {
    return for_each_range(handle, items(ranges, count),
                          [](Device&, Memory& memory, Range bytes) { flush(memory, bytes); });
}

VkResult invalidate_ranges(VkDevice handle, uint32_t count, const VkMappedMemoryRange* ranges) {
    return for_each_range(handle, items(ranges, count),
                          [](Device& device, Memory& memory, Range bytes) {
                              find_unflushed_writes(memory, bytes);
                              deliver_results(memory, bytes, device.finished);
                              set_tripwires(memory, device.finished);
                          });
}

#ifdef VK_VERSION_1_4
VkResult map2(VkDevice device, const VkMemoryMapInfo* info, void** data) {
    return map(device, info->memory, info->offset, info->size, info->flags, data);
}

VkResult unmap2(VkDevice device, const VkMemoryUnmapInfo* info) {
    unmap(device, info->memory);
    return VK_SUCCESS;
}
#endif

} // namespace

#define BINDINGS_HOOK(name)                                                                        \
    HOOK(name, [](VkDevice device, uint32_t count, auto* infos) {                                  \
        for (const auto& info : items(infos, count)) {                                             \
            note_binding(device, info);                                                            \
        }                                                                                          \
        return NEXT(name, device)(device, count, infos);                                           \
    })

std::span<const Hook> memory_hooks() {
    static const std::array hooks{
        HOOK(vkAllocateMemory, allocate),
        HOOK(vkFreeMemory, free_memory),
        HOOK(vkCreateBuffer, create_buffer),
        HOOK(vkDestroyBuffer, destroy_buffer),
        HOOK(vkGetBufferDeviceAddress, get_address),
        HOOK(vkBindBufferMemory, bind_buffer),
        HOOK(vkBindImageMemory, bind_image),
        BINDINGS_HOOK(vkBindBufferMemory2),
        BINDINGS_HOOK(vkBindImageMemory2),
        HOOK(vkMapMemory, map),
        HOOK(vkUnmapMemory, unmap),
        HOOK(vkFlushMappedMemoryRanges, flush_ranges),
        HOOK(vkInvalidateMappedMemoryRanges, invalidate_ranges),
#ifdef VK_VERSION_1_4
        HOOK(vkMapMemory2, map2),
        HOOK(vkUnmapMemory2, unmap2),
#endif
    };
    return hooks;
}

} // namespace inspector::host
