// 11_past_the_end: the frame. It is complete; the task is in past_the_end.comp.

#include "common/commands.hpp"
#include "common/numbers.hpp"
#include "common/staging.hpp"

#include <array>

namespace {

constexpr std::array<VkDescriptorSetLayoutBinding, 1> bindings{{
    {0, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT},
}};

vkw::Handle<VkDescriptorSetLayout> create_layout(const vkw::Context& gpu) {
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = bindings.size(),
        .pBindings = bindings.data(),
    };
    vkw::Handle<VkDescriptorSetLayout> layout{gpu.device, vkDestroyDescriptorSetLayout};
    VKW_CHECK(vkCreateDescriptorSetLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}

vkw::DescriptorSet allocate_set(const vkw::Context& gpu, VkDescriptorSetLayout layout) {
    const std::array<VkDescriptorPoolSize, 1> sizes{{{bindings[0].descriptorType, 1}}};
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = sizes.size(),
        .pPoolSizes = sizes.data(),
    };
    vkw::DescriptorSet set{.pool{gpu.device, vkDestroyDescriptorPool}};
    VKW_CHECK(vkCreateDescriptorPool(gpu.device, &pool_info, nullptr, set.pool.put()));
    const VkDescriptorSetAllocateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = set.pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    VKW_CHECK(vkAllocateDescriptorSets(gpu.device, &set_info, &set.handle));
    return set;
}

// Every device can use the formats here, so there is no need to ask.
vkw::Handle<VkBufferView> bind_view(const vkw::Context& gpu, VkDescriptorSet set, uint32_t binding,
                                    const vkw::Buffer& buffer, VkFormat format) {
    vkw::Handle<VkBufferView> view{gpu.device, vkDestroyBufferView};
    const VkBufferViewCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer.handle,
        .format = format,
        .range = VK_WHOLE_SIZE,
    };
    VKW_CHECK(vkCreateBufferView(gpu.device, &info, nullptr, view.put()));
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = bindings.at(binding).descriptorType,
        .pTexelBufferView = view.address(),
    };
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    return view;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Turns points a quarter turn about the origin.",
                           {{"FILE", "2 numbers for each texel (default: 1 0 3 4 5 6)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::records_from_file(options, 0, 2, {1, 0, 3, 4, 5, 6});
        const vkw::Context gpu{options};
        const auto buffer = vkw::upload(gpu, numbers, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
        const auto layout = create_layout(gpu);
        const auto set = allocate_set(gpu, layout);
        const auto view = bind_view(gpu, set.handle, 0, buffer, VK_FORMAT_R32G32_SFLOAT);
        const auto pipeline = vkw::create_pipeline(gpu, layout, "past_the_end.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size() / 2, 64);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, set, groups);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::download<float>(gpu, buffer));
    });
}
