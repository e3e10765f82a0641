// 04_misaligned_offset (fix). Bindings 0 and 1 are two halves of one buffer, COUNT floats each.
// It works for 64 floats, and not for 25. Fix plan_halves for any count, on any device.
//
// The second argument makes the device's limits stricter, as another device's might be.
//
//   Try it:   ./workbook run 04_misaligned_offset 25
//   Check it: ./workbook check 04_misaligned_offset

#include "common/buffer.hpp"

#include <fmt/format.h>

#include <array>

namespace {

struct Halves {
    VkDeviceSize second_offset{};
    VkDeviceSize buffer_bytes{};
};

Halves plan_halves(const VkPhysicalDeviceLimits& limits, VkDeviceSize bytes_each) {
    // SOLUTION
    const VkDeviceSize offset = vkw::align_up(bytes_each, limits.minStorageBufferOffsetAlignment);
    return {.second_offset = offset, .buffer_bytes = offset + bytes_each};
    // STARTER
    // return {.second_offset = bytes_each, .buffer_bytes = 2 * bytes_each};
    // END
}

void describe_halves(const vkw::Options& options) {
    const vkw::Context gpu{options};
    const VkDeviceSize bytes = options.count(0, 64) * sizeof(float);
    VkPhysicalDeviceLimits limits = gpu.properties.limits;
    limits.minStorageBufferOffsetAlignment =
        std::max<VkDeviceSize>(limits.minStorageBufferOffsetAlignment, options.count(1, 1));
    const Halves halves = plan_halves(limits, bytes);
    const auto buffer = vkw::create_buffer(gpu, halves.buffer_bytes);

    const VkDescriptorPoolSize two{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2};
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &two,
    };
    vkw::Handle<VkDescriptorPool> pool{gpu.device, vkDestroyDescriptorPool};
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &pool_info, nullptr, pool.put()));

    const std::array bindings{
        VkDescriptorSetLayoutBinding{0, two.type, 1, VK_SHADER_STAGE_COMPUTE_BIT},
        VkDescriptorSetLayoutBinding{1, two.type, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 2,
        .pBindings = bindings.data(),
    };
    vkw::Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &layout_info, nullptr, layout.put()));

    const VkDescriptorSetAllocateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = layout.address(),
    };
    VkDescriptorSet set{};
    VKW_CHECK(vkAllocateDescriptorSets(gpu.device, &set_info, &set));

    for (const uint32_t half : {0U, 1U}) {
        const VkDescriptorBufferInfo range{buffer.handle, half * halves.second_offset, bytes};
        const VkWriteDescriptorSet write{
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = half,
            .descriptorCount = 1,
            .descriptorType = two.type,
            .pBufferInfo = &range,
        };
        vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    }
    fmt::print("offsets: 0 {}\n", halves.second_offset);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Points two bindings at one buffer.",
                           {{"COUNT", "Floats in each half (default: 64)"},
                            {"ALIGNMENT", "A power of two to pretend that the device asks for"}}};
    return vkw::run(argc, argv, usage, describe_halves);
}
