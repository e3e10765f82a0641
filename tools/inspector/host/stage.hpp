// The host checks. The program maps a shadow of each allocation, and data crosses between that and
// the real memory only when the specification says that it must.
//
// Each batch is run to its end as soon as its waits are met. "Still running" then means only that
// the program has not yet asked, so a verdict never depends on how quick the GPU was.
#pragma once

#include "tools/inspector/chain.hpp"

namespace inspector::host {

constexpr Stage this_stage = Stage::host;

std::span<const Hook> device_hooks();
std::span<const Hook> memory_hooks();
std::span<const Hook> image_hooks();
std::span<const Hook> descriptor_hooks();
std::span<const Hook> pipeline_hooks();
std::span<const Hook> command_hooks();
std::span<const Hook> draw_hooks();
std::span<const Hook> swapchain_hooks();
std::span<const Hook> transfer_hooks();
std::span<const Hook> query_hooks();
std::span<const Hook> barrier_hooks();
std::span<const Hook> submit_hooks();
std::span<const Hook> wait_hooks();

inline Hooks hooks() {
    return all_of({device_hooks(), memory_hooks(), image_hooks(), descriptor_hooks(),
                   pipeline_hooks(), command_hooks(), draw_hooks(), swapchain_hooks(),
                   transfer_hooks(), query_hooks(), barrier_hooks(), submit_hooks(), wait_hooks()});
}

void note_instance(const VkInstanceCreateInfo& info, VkInstance instance, bool is_last_layer);

} // namespace inspector::host
