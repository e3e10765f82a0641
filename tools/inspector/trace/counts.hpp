// How much memory a dispatch touches, and what that would cost on a model GPU: 32 invocations in a
// row run each instruction together, buffers move in aligned lines of 128 bytes, and shared memory
// has 32 banks of 4-byte words.
#pragma once

#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::trace {

// One line of JSON. book/inspect.md describes its fields.
std::string counts_of(const Dispatch& dispatch);

} // namespace inspector::trace
