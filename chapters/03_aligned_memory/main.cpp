// Chapter 03: two buffers that share one allocation.

#include "common/context.hpp"

#include <fmt/format.h>

#include <cstring>

namespace {

// [create-buffer]
struct Buffer {
    vkw::Handle<VkBuffer> handle;
    VkDeviceSize bytes{};         // What we asked for.
    VkMemoryRequirements needs{}; // What the driver asks for in return.
};

Buffer create_buffer(const vkw::Context& gpu, VkDeviceSize bytes) {
    const uint32_t limit = gpu.properties.limits.maxStorageBufferRange;
    if (bytes > limit) {
        throw vkw::Error{fmt::format("{} bytes is too many: a shader on this device can see {} "
                                     "at most (maxStorageBufferRange).",
                                     bytes, limit)};
    }
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
        .sharingMode = VK_SHARING_MODE_EXCLUSIVE,
    };
    Buffer buffer{.handle{gpu.device, vkDestroyBuffer}, .bytes = bytes};
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, buffer.handle.put()));
    vkGetBufferMemoryRequirements(gpu.device, buffer.handle, &buffer.needs);
    return buffer;
}
// [create-buffer]

// [memory-type]
uint32_t find_memory_type(const vkw::Context& gpu, uint32_t allowed_types,
                          VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool allowed = (allowed_types & (1U << type)) != 0;
        const bool has_every_flag = (memory.memoryTypes[type].propertyFlags & wanted) == wanted;
        if (allowed && has_every_flag) {
            return type;
        }
    }
    throw vkw::Error{"no memory type is both allowed for the buffers and has the wanted flags."};
}
// [memory-type]

// [place]
VkDeviceSize align_up(VkDeviceSize value, VkDeviceSize alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

struct Plan {
    VkDeviceSize b_offset{}; // The first buffer is at 0, which suits every alignment.
    VkDeviceSize total{};
    uint32_t memory_type{};
};

Plan place_side_by_side(const vkw::Context& gpu, const Buffer& a, const Buffer& b) {
    const VkDeviceSize b_offset = align_up(a.needs.size, b.needs.alignment);
    const uint32_t suits_both = a.needs.memoryTypeBits & b.needs.memoryTypeBits;
    const VkMemoryPropertyFlags for_the_cpu =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    return {
        .b_offset = b_offset,
        .total = b_offset + b.needs.size,
        .memory_type = find_memory_type(gpu, suits_both, for_the_cpu),
    };
}
// [place]

// [allocate-and-bind]
vkw::Handle<VkDeviceMemory> allocate_and_bind(const vkw::Context& gpu, const Plan& plan,
                                              const Buffer& a, const Buffer& b) {
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = plan.total,
        .memoryTypeIndex = plan.memory_type,
    };
    vkw::Handle<VkDeviceMemory> memory{gpu.device, vkFreeMemory};
    VKW_CHECK(vkAllocateMemory(gpu.device, &info, nullptr, memory.put()));
    VKW_CHECK(vkBindBufferMemory(gpu.device, a.handle, memory, 0));
    VKW_CHECK(vkBindBufferMemory(gpu.device, b.handle, memory, plan.b_offset));
    return memory;
}
// [allocate-and-bind]

// [map-and-fill]
void fill(const vkw::Context& gpu, VkDeviceMemory memory, const Plan& plan, const Buffer& a,
          const Buffer& b) {
    // Memory is mapped, not buffers, and only once at a time: one mapping serves both.
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    auto* const start = static_cast<char*>(mapped);
    std::memset(start, 'a', a.bytes);
    std::memset(start + plan.b_offset, 'b', b.bytes);
    vkUnmapMemory(gpu.device, memory);
}
// [map-and-fill]

void print_memory_types(const vkw::Context& gpu) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    for (uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
        const VkMemoryType type = memory.memoryTypes[index];
        const auto word = [&](VkMemoryPropertyFlags bit, const char* name) {
            return (type.propertyFlags & bit) != 0 ? name : "";
        };
        fmt::print("type {}: heap {} ({} MiB){}{}{}{}\n", index, type.heapIndex,
                   memory.memoryHeaps[type.heapIndex].size >> 20,
                   word(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, " device-local"),
                   word(VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT, " host-visible"),
                   word(VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, " coherent"),
                   word(VK_MEMORY_PROPERTY_HOST_CACHED_BIT, " cached"));
    }
}

void print_memory_map(const Plan& plan, const Buffer& a, const Buffer& b) {
    for (const auto& [name, buffer] : {std::pair{'a', &a}, std::pair{'b', &b}}) {
        fmt::print("buffer {}: {} bytes; needs {}, aligned to {}, types {:#b}\n", name,
                   buffer->bytes, buffer->needs.size, buffer->needs.alignment,
                   buffer->needs.memoryTypeBits);
    }
    fmt::print("allocation: {} bytes of type {}\noffsets: 0 {}\n", plan.total, plan.memory_type,
               plan.b_offset);

    const VkDeviceSize step = align_up(plan.total, 256) / 64;
    std::string drawing;
    for (VkDeviceSize at = 0; at < plan.total; at += step) {
        const bool in_b = at + step > plan.b_offset && at < plan.b_offset + b.bytes;
        drawing += at < a.bytes ? 'a' : (in_b ? 'b' : '.');
    }
    fmt::print("[{}]\none letter is {} bytes; a dot is padding\n", drawing, step);
}

} // namespace

// [main-function]
int main(int argc, char** argv) {
    const vkw::Usage usage{"Places two buffers in one allocation, and draws it.",
                           {{"A", "Bytes in the first buffer (default: 100)"},
                            {"B", "Bytes in the second buffer (default: 60)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options}; // Chapters 01 and 02
        const auto a = create_buffer(gpu, options.count(0, 100));
        const auto b = create_buffer(gpu, options.count(1, 60));
        const auto plan = place_side_by_side(gpu, a, b);
        const auto memory = allocate_and_bind(gpu, plan, a, b);
        fill(gpu, memory, plan, a, b);
        print_memory_types(gpu);
        print_memory_map(plan, a, b);
    });
}
// [main-function]
