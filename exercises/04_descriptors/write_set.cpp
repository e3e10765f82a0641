// 04_write_set (fill). The layout and the pool are made. Allocate a set, and write it so that
//
//   - binding 0 is all of `input`,
//   - binding 2 is the part of `output` that follows its header.
//
// There is no binding 1: binding numbers may have gaps.
//
//   Try it:   ./workbook run 04_write_set
//   Check it: ./workbook check 04_write_set

#include "common/buffer.hpp"

#include <array>

namespace {

constexpr VkDeviceSize header_bytes = 256; // No device asks for a larger alignment.

void allocate_and_write(const vkw::Context& gpu, VkDescriptorPool pool,
                        VkDescriptorSetLayout layout, const vkw::Buffer& input,
                        const vkw::Buffer& output) {
    // TODO: a buffer's VkBuffer is its `handle`, and its length in bytes its `size`.
}

void describe_buffers(const vkw::Options& options) {
    const vkw::Context gpu{options};
    const VkDeviceSize bytes = options.count(0, 25) * sizeof(float);
    const auto input = vkw::create_buffer(gpu, bytes);
    const auto output = vkw::create_buffer(gpu, header_bytes + bytes);

    constexpr auto type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const std::array bindings{
        VkDescriptorSetLayoutBinding{0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT},
        VkDescriptorSetLayoutBinding{2, type, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 2,
        .pBindings = bindings.data(),
    };
    vkw::Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &layout_info, nullptr, layout.put()));

    const VkDescriptorPoolSize size{.type = type, .descriptorCount = 2};
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    vkw::Handle<VkDescriptorPool> pool{gpu.device, vkDestroyDescriptorPool};
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &pool_info, nullptr, pool.put()));

    allocate_and_write(gpu, pool, layout, input, output);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Writes a descriptor set, and prints nothing.",
                           {{"COUNT", "Floats behind each binding (default: 25)"}}};
    return vkw::run(argc, argv, usage, describe_buffers);
}
