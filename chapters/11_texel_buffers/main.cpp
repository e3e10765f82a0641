// Chapter 11: give a buffer a format, and let the GPU convert what the shader loads and stores.

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/numbers.hpp"
#include "common/staging.hpp"

#include <fmt/format.h>

#include <array>

namespace {

// [features]
void require_feature(const vkw::Context& gpu, VkFormat format, VkFormatFeatureFlags feature,
                     const char* use) {
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(gpu.physical_device, format, &properties);
    if ((properties.bufferFeatures & feature) != feature) {
        throw vkw::Skip{fmt::format("{} cannot use {}.", gpu.properties.deviceName, use)};
    }
}

void require_support(const vkw::Context& gpu, std::size_t texels) {
    require_feature(gpu, VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT,
                    "R32G32B32A32_SFLOAT in a storage texel buffer");
    require_feature(gpu, VK_FORMAT_R8G8B8A8_SNORM, VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT,
                    "R8G8B8A8_SNORM in a uniform texel buffer");
    if (texels > gpu.properties.limits.maxTexelBufferElements) {
        throw vkw::Error{fmt::format(
            "{} texels are too many: {} allows {} in a view (maxTexelBufferElements).", texels,
            gpu.properties.deviceName, gpu.properties.limits.maxTexelBufferElements)};
    }
}
// [features]

// [view]
vkw::Handle<VkBufferView> create_view(const vkw::Context& gpu, const vkw::Buffer& buffer,
                                      VkFormat format) {
    const VkBufferViewCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer.handle,
        .format = format,
        .offset = 0,
        .range = VK_WHOLE_SIZE,
    };
    vkw::Handle<VkBufferView> view{gpu.device, vkDestroyBufferView};
    VKW_CHECK(vkCreateBufferView(gpu.device, &info, nullptr, view.put()));
    return view;
}
// [view]

// [types]
constexpr std::array<VkDescriptorSetLayoutBinding, 2> bindings{{
    {0, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {1, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT},
}};

constexpr std::array<VkDescriptorPoolSize, 2> pool_sizes{{
    {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, 1},
    {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, 1},
}};
// [types]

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
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = pool_sizes.size(),
        .pPoolSizes = pool_sizes.data(),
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

// [write]
void point_at_view(const vkw::Context& gpu, VkDescriptorSet set, uint32_t binding,
                   VkBufferView view) {
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = bindings.at(binding).descriptorType,
        .pTexelBufferView = &view, // In place of pBufferInfo.
    };
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
}
// [write]

std::vector<float> move_texels(const vkw::Context& gpu, const std::vector<float>& numbers,
                               uint32_t steps) {
    const std::size_t texels = numbers.size() / 4;
    require_support(gpu, texels);
    // [buffers]
    const std::vector<int8_t> left_up_forward{-127, 127, 127, 0}; // As SNORM: -1, 1, 1, 0.
    const auto positions = vkw::upload(gpu, numbers, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
    const auto direction =
        vkw::upload(gpu, left_up_forward, VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
    const auto positions_view = create_view(gpu, positions, VK_FORMAT_R32G32B32A32_SFLOAT);
    const auto direction_view = create_view(gpu, direction, VK_FORMAT_R8G8B8A8_SNORM);
    // [buffers]

    const auto layout = create_layout(gpu);
    const auto set = allocate_set(gpu, layout);
    point_at_view(gpu, set.handle, 0, positions_view);
    point_at_view(gpu, set.handle, 1, direction_view);
    const auto pipeline = vkw::create_pipeline(gpu, layout, "move.spv");

    // [steps]
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        for (uint32_t step = 0; step < steps; ++step) {
            vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, texels, 64));
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_read | vkw::shader_write);
        }
    });
    vkw::submit_and_wait(gpu, recording);
    return vkw::download<float>(gpu, positions);
    // [steps]
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Moves RGBA32F texels by (-0.0001, 0.0001, 0.0001, 0) a step.",
                           {{"STEPS", "How many steps, up to 10000 (default: 1)"},
                            {"FILE", "Four numbers for each texel (default: 1 0 0 1 0 1 0 1)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const uint32_t steps = options.whole(0, 1, 1, 10'000);
        const auto numbers = vkw::records_from_file(options, 1, 4, {1, 0, 0, 1, 0, 1, 0, 1});
        const vkw::Context gpu{options};
        vkw::print_numbers("out:", move_texels(gpu, numbers, steps));
    });
}
