#include "tools/inspector/gate.hpp"

#include "tools/inspector/chain.hpp"
#include "tools/inspector/cue.hpp"
#include "tools/inspector/report.hpp"
#include "tools/inspector/rewrite/code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>

namespace inspector {
namespace {

// The next layer is the same for every instance and device.
std::atomic<PFN_vkGetInstanceProcAddr> next_instance_function;
std::atomic<PFN_vkGetDeviceProcAddr> next_device_function;
std::atomic<PFN_vkCmdDispatch> next_dispatch;

thread_local bool is_in_a_dispatch = false;

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
    const auto get = take_next_layer<VkLayerInstanceCreateInfo>(
                         info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                         ->pfnNextGetInstanceProcAddr;
    next_instance_function = get;
    return reinterpret_cast<PFN_vkCreateInstance>(get(nullptr, "vkCreateInstance"))(info, allocator,
                                                                                    instance);
}

VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
    const auto* const next = take_next_layer<VkLayerDeviceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_device_function = next->pfnNextGetDeviceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(
        next->pfnNextGetInstanceProcAddr(nullptr, "vkCreateDevice"));
    const VkResult result = create(physical_device, info, allocator, device);
    if (result == VK_SUCCESS) {
        next_dispatch = reinterpret_cast<PFN_vkCmdDispatch>(
            next_device_function.load()(*device, "vkCmdDispatch"));
    }
    wait_if_on_cue();
    return result;
}

VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
    if (info != nullptr && is_refused(*info, "vkCreateShaderModule")) {
        *shader = VK_NULL_HANDLE;
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    const auto create = reinterpret_cast<PFN_vkCreateShaderModule>(
        next_device_function.load()(device, "vkCreateShaderModule"));
    return create(device, info, allocator, shader);
}

void pass_dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    is_in_a_dispatch = true;
    next_dispatch.load()(commands, x, y, z);
    is_in_a_dispatch = false;
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name) {
    static const std::array own{HOOK(vkGetDeviceProcAddr, get_device_function),
                                HOOK(vkCreateShaderModule, create_module),
                                HOOK(vkCmdDispatch, pass_dispatch)};
    const auto* const hook = std::ranges::find(own, name, &Hook::name);
    return hook != own.end() ? hook->function : next_device_function.load()(device, name);
}

PFN_vkVoidFunction get_instance_function(VkInstance instance, const char* name) {
    static const std::array own{HOOK(vkGetInstanceProcAddr, get_instance_function),
                                HOOK(vkGetDeviceProcAddr, get_device_function),
                                HOOK(vkCreateInstance, create_instance),
                                HOOK(vkCreateDevice, create_device)};
    const auto* const hook = std::ranges::find(own, name, &Hook::name);
    const auto next = next_instance_function.load();
    return hook != own.end() ? hook->function : next != nullptr ? next(instance, name) : nullptr;
}

} // namespace

bool is_recording_a_dispatch() {
    return is_in_a_dispatch;
}

bool is_refused(const VkShaderModuleCreateInfo& info, const char* call) {
    const auto words = items(info.pCode, info.codeSize / sizeof(uint32_t));
    const std::string flaw = trace::find_flaw({words.begin(), words.end()});
    if (flaw.empty() || flaw.starts_with("Invalid capability operand")) {
        return false; // The second is only newer than SPIRV-Tools.
    }
    report("bad-spirv", tame(flaw),
           fmt::format("{} was given {} bytes that are not valid SPIR-V, and was made to fail. {}",
                       call, info.codeSize, tame(flaw, 300)));
    return true;
}

} // namespace inspector

extern "C" [[gnu::visibility("default")]] VkResult
gate_negotiate(VkNegotiateLayerInterface* interface) {
    return inspector::offer_to_loader(*interface, inspector::get_instance_function,
                                      inspector::get_device_function);
}
