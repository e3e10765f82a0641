// The top stage: it logs the program's calls for a check to read, and obeys a check's switches.
#pragma once

#include "tools/inspector/chain.hpp"

namespace inspector::calls {

constexpr Stage this_stage = Stage::calls;

std::span<const Hook> instance_hooks();
std::span<const Hook> memory_hooks();
std::span<const Hook> binding_hooks();
std::span<const Hook> cache_hooks();
std::span<const Hook> command_hooks();
std::span<const Hook> transfer_hooks();
std::span<const Hook> barrier_hooks();
std::span<const Hook> queue_hooks();

inline Hooks hooks() {
    return all_of({instance_hooks(), memory_hooks(), binding_hooks(), cache_hooks(),
                   command_hooks(), transfer_hooks(), barrier_hooks(), queue_hooks()});
}

void log_instance(const VkInstanceCreateInfo& info, VkInstance instance);

} // namespace inspector::calls
