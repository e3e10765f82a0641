/// \file
/// What a device's subgroups can do. Taught in \ref ch26.
#pragma once

#include "common/context.hpp"

namespace vkw {

/// The size of a subgroup. Throws Skip unless compute shaders have all of these operations.
uint32_t require_subgroups(const Context& gpu, VkSubgroupFeatureFlags operations);

} // namespace vkw
