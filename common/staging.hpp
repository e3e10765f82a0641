/// \file
/// Getting data into and out of device-local memory. Taught in \ref ch10.
#pragma once

#include "common/buffer.hpp"

namespace vkw {

/// A device-local buffer that holds a copy of `bytes`, ready for shaders. It waits for the copy.
Buffer upload_bytes(const Context& gpu, std::span<const std::byte> bytes, VkBufferUsageFlags usage);

/// Fills `bytes` from the start of an uploaded buffer, after every dispatch submitted so far.
void download_bytes(const Context& gpu, const Buffer& buffer, std::span<std::byte> bytes);

/// A device-local buffer that holds a copy of `values`.
template <typename T>
Buffer upload(const Context& gpu, const std::vector<T>& values,
              VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT) {
    return upload_bytes(gpu, std::as_bytes(std::span{values}), usage);
}

/// The whole of an uploaded buffer as values of type `T`.
template <typename T>
std::vector<T> download(const Context& gpu, const Buffer& buffer) {
    std::vector<T> values(buffer.size / sizeof(T));
    download_bytes(gpu, buffer, std::as_writable_bytes(std::span{values}));
    return values;
}

} // namespace vkw
