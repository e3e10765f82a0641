// Which glMemoryBarrier bits a run needed, from the log of its OpenGL calls.
#pragma once

#include "tests/judge/setup.hpp"

#include <optional>

namespace judge {

// Describes the first use of a buffer that no barrier orders after a shader's use of it.
std::optional<std::string> find_missing_opengl_barrier(const std::vector<Json>& calls);

} // namespace judge
