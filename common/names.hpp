/// \file
/// Names for objects, which validation and debuggers then use. Taught in \ref ch16.
#pragma once

#include "common/buffer.hpp"

namespace vkw {

/// Names a buffer. Without validation there is nobody to tell, and it does nothing.
void set_name(const Context& gpu, const Buffer& buffer, const char* name);

} // namespace vkw
