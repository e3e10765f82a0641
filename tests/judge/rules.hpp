// The rules that every program is held to, whatever its contract.
#pragma once

#include "tests/judge/run.hpp"

namespace judge {

// It reached Vulkan under the layers, destroyed its instance and device, and took no more from a
// descriptor pool than the pool was made for.
void require_general_rules(const Run& run);

} // namespace judge
