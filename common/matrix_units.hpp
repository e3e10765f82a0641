/// \file
/// Cooperative matrices of 16-bit floats, with 32-bit sums. Taught in \ref ch29.
#pragma once

#include "common/launch.hpp"

namespace vkw {

/// What to ask of a Context.
Needs matrix_needs();

/// The largest product that a subgroup does at once, with sides that are multiples of 8.
/// Throws Skip if there is none.
ProductSize matrix_shape(const Context& gpu);

/// A times B, by a shader whose every workgroup is one subgroup and makes one matrix of C.
/// Its bindings are A, C, B and then `more`. Its constants are the subgroup's size and the shape's
/// m, n and k. It is pushed the whole product's, which are padded to multiples of those.
Matrix multiply_by_subgroups(const Context& gpu, const std::filesystem::path& shader,
                             const Matrix& a, const Matrix& b,
                             const std::vector<VkDescriptorBufferInfo>& more = {});

} // namespace vkw
