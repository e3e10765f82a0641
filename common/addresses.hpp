/// \file
/// Buffers that shaders reach through pointers. Taught in \ref ch32.
#pragma once

#include "common/staging.hpp"

namespace vkw {

/// A device with the feature `bufferDeviceAddress`.
Context context_with_addresses(const Options& options);

/// A device-local buffer with an address. It holds a copy of `bytes`, ready for shaders.
Buffer upload_addressed_bytes(const Context& gpu, std::span<const std::byte> bytes);

/// The same, for a copy of `values`. vkw::download reads it back.
template <typename T>
Buffer upload_addressed(const Context& gpu, const std::vector<T>& values) {
    return upload_addressed_bytes(gpu, std::as_bytes(std::span{values}));
}

/// Where such a buffer starts, for as long as it lives.
VkDeviceAddress address_of(const Buffer& buffer);

/// Two words for each buffer's address, and then `more`, as Launch::push takes them.
std::vector<uint32_t> pointers_to(std::initializer_list<const Buffer*> buffers,
                                  std::initializer_list<uint32_t> more = {});

} // namespace vkw
