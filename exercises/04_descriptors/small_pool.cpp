// 04_small_pool (fix). This program allocates any number of sets from one pool. It works on
// lavapipe, and on a driver that keeps count it fails at the second set. Size the pool properly.
//
//   Try it:   ./workbook run 04_small_pool 5
//   Check it: ./workbook check 04_small_pool

#include "common/buffer.hpp"

#include <fmt/format.h>

#include <array>

namespace {

constexpr auto storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
constexpr uint32_t bindings_in_a_set = 3;

vkw::Handle<VkDescriptorPool> create_pool(const vkw::Context& gpu, uint32_t sets) {
    const VkDescriptorPoolSize size{.type = storage, .descriptorCount = bindings_in_a_set};
    const VkDescriptorPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    vkw::Handle<VkDescriptorPool> pool{gpu.device, vkDestroyDescriptorPool};
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &info, nullptr, pool.put()));
    return pool;
}

vkw::Handle<VkDescriptorSetLayout> create_layout(const vkw::Context& gpu) {
    std::array<VkDescriptorSetLayoutBinding, bindings_in_a_set> bindings{};
    for (uint32_t number = 0; number < bindings_in_a_set; ++number) {
        bindings.at(number) = {number, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
    }
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = bindings_in_a_set,
        .pBindings = bindings.data(),
    };
    vkw::Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}

void allocate_sets(const vkw::Options& options) {
    const uint32_t count = options.count(0, 5);
    const vkw::Context gpu{options};
    const auto buffer = vkw::create_buffer(gpu, 4);
    const auto layout = create_layout(gpu);
    const auto pool = create_pool(gpu, count);

    const VkDescriptorBufferInfo range{buffer.handle, 0, buffer.size};
    const std::array ranges{range, range, range};
    for (uint32_t i = 0; i < count; ++i) {
        const VkDescriptorSetAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
            .descriptorPool = pool,
            .descriptorSetCount = 1,
            .pSetLayouts = layout.address(),
        };
        VkDescriptorSet set{};
        VKW_CHECK(vkAllocateDescriptorSets(gpu.device, &info, &set));
        // A write that is longer than its binding runs on into the next ones.
        const VkWriteDescriptorSet write{
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .descriptorCount = bindings_in_a_set,
            .descriptorType = storage,
            .pBufferInfo = ranges.data(),
        };
        vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    }
    fmt::print("sets: {}\n", count);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Allocates descriptor sets.", {{"SETS", "How many (default: 5)"}}};
    return vkw::run(argc, argv, usage, allocate_sets);
}
