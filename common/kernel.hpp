/// \file
/// One shader, run once, from numbers to numbers. It is chapters 01 to 12 in one call.
#pragma once

#include "common/context.hpp"

#include <filesystem>

namespace vkw {

/// One dispatch of a shader that has its input at binding 0 and its output at binding 1.
struct Kernel {
    std::filesystem::path shader; ///< The compiled shader, beside the executable.
    VkExtent3D groups{};          ///< How many workgroups, along each axis.
    std::vector<uint32_t> push{}; ///< Its push constants, if it has any.
};

/// Uploads both lists, runs the kernel, and returns what it made of `output`.
std::vector<float> run_kernel(const Context& gpu, const Kernel& kernel,
                              const std::vector<float>& input, const std::vector<float>& output);

} // namespace vkw
