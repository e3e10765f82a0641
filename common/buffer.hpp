/// \file
/// Buffers and their memory. Taught in \ref ch03.
#pragma once

#include "common/context.hpp"

#include <span>
#include <vector>

namespace vkw {

/// The first multiple of `alignment` that is not below `value`.
VkDeviceSize align_up(VkDeviceSize value, VkDeviceSize alignment);

/// The first memory type that `allowed_types` permits and that has all of the `wanted` flags.
/// Throws an Error if there is none.
uint32_t find_memory_type(const VkPhysicalDeviceMemoryProperties& memory, uint32_t allowed_types,
                          VkMemoryPropertyFlags wanted);

/// A buffer with an allocation of its own.
struct Buffer {
    VkDevice device{};             ///< The device that it belongs to.
    VkDeviceSize size{};           ///< The bytes asked for; the allocation may be longer.
    Handle<VkDeviceMemory> memory; ///< Bound at offset 0, and mapped only while data is copied.
    Handle<VkBuffer> handle;       ///< The buffer itself.
};

/// A buffer whose contents are undefined, in the first memory type that has the `wanted` flags.
/// Throws an Error if it is a storage buffer, and a shader could not see all of it.
Buffer create_buffer(const Context& gpu, VkDeviceSize bytes, VkBufferUsageFlags usage,
                     VkMemoryPropertyFlags wanted);

/// A storage buffer in host-visible, coherent memory, which write() and read() need.
Buffer create_buffer(const Context& gpu, VkDeviceSize bytes);

/// Maps the buffer, copies `bytes` to its start, and unmaps it. The GPU must not be using it.
void write_bytes(const Buffer& buffer, std::span<const std::byte> bytes);

/// Maps the buffer, fills `bytes` from its start, and unmaps it. The GPU must have finished.
void read_bytes(const Buffer& buffer, std::span<std::byte> bytes);

/// Copies `values` to the start of the buffer.
template <typename T>
void write(const Buffer& buffer, const std::vector<T>& values) {
    write_bytes(buffer, std::as_bytes(std::span{values}));
}

/// The whole buffer as values of type `T`.
template <typename T>
std::vector<T> read(const Buffer& buffer) {
    std::vector<T> values(buffer.size / sizeof(T));
    read_bytes(buffer, std::as_writable_bytes(std::span{values}));
    return values;
}

/// A buffer that holds a copy of `values`.
template <typename T>
Buffer create_buffer(const Context& gpu, const std::vector<T>& values) {
    Buffer buffer = create_buffer(gpu, values.size() * sizeof(T));
    write(buffer, values);
    return buffer;
}

} // namespace vkw
