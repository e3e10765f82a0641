// The rules that every program is held to, whatever its contract.
#pragma once

#include "tests/judge/run.hpp"

namespace judge {

// It reached Vulkan under the layers, destroyed its instance and device, took no more from a
// descriptor pool than the pool was made for, pushed what its shaders read, left no hazard, and
// kept to its views' formats.
void require_general_rules(const Run& run);

} // namespace judge
