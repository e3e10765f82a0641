// Starting, ending, and limits.

#include "common/files.hpp"
#include "tests/inspector/rig.hpp"

#include <array>
#include <csignal>

namespace rig {
namespace {

constexpr const char* group = "device";
constexpr std::array validation{"VK_LAYER_KHRONOS_validation"};

CASE(retired_layer, "no-vulkan") {
    const char* const name = is_wrong ? "VK_LAYER_LUNARG_standard_validation" : validation[0];
    const Rig gpu{{.change_instance = [&](VkInstanceCreateInfo& info) {
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &name;
    }}};
}

CASE(layers_on_the_device, "device-layers") {
    const Rig gpu{{.change_device = [&](VkDeviceCreateInfo& info) {
        info.enabledLayerCount = is_wrong ? 1 : 0;
        info.ppEnabledLayerNames = is_wrong ? validation.data() : nullptr;
    }}};
}

CASE(validation_switched_off, "validation-off") {
    const VkValidationFeatureDisableEXT core = VK_VALIDATION_FEATURE_DISABLE_CORE_CHECKS_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .disabledValidationFeatureCount = is_wrong ? 1U : 0U,
                                           .pDisabledValidationFeatures = &core};
    const Rig gpu{{.change_instance = [&](VkInstanceCreateInfo& info) { info.pNext = &features; }}};
}

CASE(doubles_not_enabled, "feature-not-enabled") {
    const VkPhysicalDeviceFeatures features{.shaderFloat64 = is_wrong ? VK_FALSE : VK_TRUE};
    Rig gpu{
        {.change_device = [&](VkDeviceCreateInfo& info) { info.pEnabledFeatures = &features; }}};
    gpu.kernel("doubles");
}

CASE(synchronization2_not_enabled, "feature-not-enabled") {
    Rig gpu{{.change_device = [&](VkDeviceCreateInfo& info) {
        info.pNext = is_wrong ? nullptr : info.pNext;
    }}};
    gpu.record([&](Commands commands) { gpu.barrier(commands, shader_write, host_read); });
}

CASE(leaked_fence, "leak") {
    const Rig gpu;
    const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence{};
    VKW_CHECK(vkCreateFence(gpu.device, &info, nullptr, &fence));
    vkDestroyFence(gpu.device, is_wrong ? VK_NULL_HANDLE : fence, nullptr);
}

CASE(no_tear_down, "never-destroyed") {
    const Rig gpu;
    if (is_wrong) {
        std::_Exit(0);
    }
}

CASE(crash, "crashed") {
    Rig gpu;
    const Buffer in = gpu.numbers(8);
    gpu.submit(gpu.twice_for_the_host(in, in)); // So that the guard has the signal.
    if (is_wrong) {
        std::raise(SIGSEGV);
    }
}

CASE(needs_mappable_local_memory, "failed") {
    Rig gpu;
    gpu.buffer(8, coherent | (is_wrong ? local : 0));
}

CASE(destroyed_while_pending, "still-in-use") {
    Rig gpu;
    const Buffer in = gpu.numbers(8);
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 32, .usage = usual_usage};
    VkBuffer alias{};
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, &alias));
    VKW_CHECK(vkBindBufferMemory(gpu.device, alias, in.memory, 0));
    VkFence done = gpu.submit(
        gpu.record([&](Commands commands) { vkCmdFillBuffer(commands, alias, 0, 32, 7); }));
    if (!is_wrong) {
        gpu.wait(done);
    }
    vkDestroyBuffer(gpu.device, alias, nullptr);
}

CASE(reset_while_pending, "still-in-use") {
    Rig gpu;
    Commands commands = gpu.twice_for_the_host(gpu.numbers(8), gpu.buffer(8));
    VkFence done = gpu.submit(commands);
    if (!is_wrong) {
        gpu.wait(done);
    }
    vkResetCommandBuffer(commands, 0);
}

CASE(fence_used_again, "fence-not-reset") {
    Rig gpu;
    VkFence done = gpu.submit(gpu.record([](Commands) {}));
    gpu.wait(done);
    if (!is_wrong) {
        VKW_CHECK(vkResetFences(gpu.device, 1, &done));
    }
    VKW_CHECK(vkQueueSubmit(gpu.compute.handle, 0, nullptr, done));
    gpu.wait(done);
}

CASE(size_in_words, "bad-spirv") {
    Rig gpu;
    const auto code = vkw::read_words(vkw::beside_program("twice.spv"));
    gpu.make(vkCreateShaderModule, vkDestroyShaderModule,
             {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
              is_wrong ? code.size() / 4 * 4 : 4 * code.size(), code.data()});
}

CASE(empty_buffer, "validation") {
    Rig gpu;
    gpu.bare_buffer(is_wrong ? 0 : 4);
}

CASE(group_of_32_by_32, "over-a-limit") {
    Rig gpu;
    gpu.kernel("sized", {}, {is_wrong ? 32U : 16U, is_wrong ? 32U : 8U, 1});
}

CASE(group_of_256, "over-a-limit") {
    Rig gpu;
    gpu.kernel(is_wrong ? "wide" : "twice");
}

CASE(shared_memory_over_16_kib, "over-a-limit") {
    Rig gpu;
    gpu.kernel("sized", {}, {64, 1, is_wrong ? 4097U : 4096U});
}

CASE(over_65535_groups, "over-a-limit") {
    Rig gpu;
    const Buffer in = gpu.numbers(8);
    gpu.record([&](Commands commands) {
        gpu.twice(commands, in, in, {0, 64 * (is_wrong ? 65'536U : 65'535U)});
    });
}

CASE(over_128_bytes_pushed, "over-a-limit") {
    Rig gpu;
    gpu.pipeline_layout(gpu.set_layout({}), is_wrong ? 132 : 128);
}

CASE(five_storage_buffers, "over-a-limit") {
    Rig gpu;
    gpu.pipeline_layout(
        gpu.set_layout(std::vector(is_wrong ? 5 : 4, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)));
}

// Only a device and headers that have Vulkan 1.4 can give its limits.
CASE(limits_follow_the_version, "none") {
    const uint32_t version_1_4 = VK_MAKE_API_VERSION(0, 1, 4, 0);
    for (const uint32_t asked : {VK_API_VERSION_1_3, version_1_4}) {
        const Rig gpu{{asked}};
        const bool is_1_4 = gpu.properties.apiVersion >= version_1_4;
        const VkPhysicalDeviceLimits& limits = gpu.properties.limits;
        const bool is_strict = gpu.compute.family != 0;
        if (is_strict && ((is_1_4 && asked < version_1_4) ||
                          limits.maxPushConstantsSize != (is_1_4 ? 256 : 128) ||
                          limits.maxComputeWorkGroupInvocations != (is_1_4 ? 256 : 128))) {
            throw vkw::Error{"the limits are not the version's minimums."};
        }
    }
}

} // namespace
} // namespace rig
