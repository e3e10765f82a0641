/// \file
/// Covering a grid with workgroups. Taught in \ref ch13.
#pragma once

#include "common/context.hpp"

namespace vkw {

/// How many workgroups of `group_size` cover `cells` along each axis, rounded up.
/// Throws an Error if the device allows fewer.
VkExtent3D groups_to_cover(const Context& gpu, VkExtent3D cells, VkExtent3D group_size);

} // namespace vkw
