// 04_ping_pong (build). A simulation reads one buffer and writes another, then swaps them. Rather
// than rewrite a set at every step, it keeps two:
//
//   set      binding 0   binding 1
//   first    ping        pong
//   second   pong        ping
//
// Make the two sets, from one layout and one pool. Each binding covers its whole buffer.
//
//   Try it:   ./workbook run 04_ping_pong
//   Check it: ./workbook check 04_ping_pong

#include "common/buffer.hpp"

#include <array>

namespace {

void make_sets(const vkw::Context& gpu, const vkw::Buffer& ping, const vkw::Buffer& pong) {
    // SOLUTION
    constexpr auto storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    std::array<VkDescriptorSetLayoutBinding, 2> bindings{};
    for (const uint32_t number : {0U, 1U}) {
        bindings.at(number) = {number, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
    }
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 2,
        .pBindings = bindings.data(),
    };
    vkw::Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &layout_info, nullptr, layout.put()));

    const VkDescriptorPoolSize size{.type = storage, .descriptorCount = 2 * 2};
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 2,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    vkw::Handle<VkDescriptorPool> pool{gpu.device, vkDestroyDescriptorPool};
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &pool_info, nullptr, pool.put()));

    const std::array<VkDescriptorSetLayout, 2> layouts{layout, layout}; // One for each set.
    const VkDescriptorSetAllocateInfo sets_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 2,
        .pSetLayouts = layouts.data(),
    };
    std::array<VkDescriptorSet, 2> sets{};
    VKW_CHECK(vkAllocateDescriptorSets(gpu.device, &sets_info, sets.data()));

    const std::array ranges{VkDescriptorBufferInfo{ping.handle, 0, ping.size},
                            VkDescriptorBufferInfo{pong.handle, 0, pong.size}};
    for (const uint32_t set : {0U, 1U}) {
        for (const uint32_t binding : {0U, 1U}) {
            const VkWriteDescriptorSet write{
                .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                .dstSet = sets.at(set),
                .dstBinding = binding,
                .descriptorCount = 1,
                .descriptorType = storage,
                .pBufferInfo = &ranges.at((set + binding) % 2),
            };
            vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
        }
    }
    // STARTER
    // // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Makes two descriptor sets that swap two buffers, and prints nothing.",
                           {{"COUNT", "Floats in each buffer (default: 25)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        const VkDeviceSize bytes = options.count(0, 25) * sizeof(float);
        make_sets(gpu, vkw::create_buffer(gpu, bytes), vkw::create_buffer(gpu, bytes));
    });
}
