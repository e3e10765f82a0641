// Chapter 12: hand each dispatch a few values of its own, inside the command buffer.

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/mixed_set.hpp"
#include "common/numbers.hpp"
#include "common/staging.hpp"
#include "common/texels.hpp"

#include <array>
#include <cstddef>
#include <sstream>

namespace {

// [block]
struct Motion {
    std::array<float, 4> velocity;
    float seconds;
};
static_assert(sizeof(Motion) <= 128, "A device need not take more push constants than this.");
// [block]

// [layout]
vkw::Handle<VkPipelineLayout> create_layout(const vkw::Context& gpu,
                                            VkDescriptorSetLayout set_layout) {
    const VkPushConstantRange range{
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
        .offset = 0,
        .size = sizeof(Motion),
    };
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range,
    };
    vkw::Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}
// [layout]

// [push]
void record_steps(VkCommandBuffer commands, const vkw::Pipeline& pipeline,
                  const vkw::DescriptorSet& set, uint32_t groups, const std::vector<float>& times) {
    const Motion start{.velocity{-0.0001F, 0.0001F, 0.0001F, 0}};
    vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Motion),
                       &start);
    for (const float seconds : times) {
        // Only these four bytes change. The velocity stays as it was pushed.
        vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT,
                           offsetof(Motion, seconds), sizeof(seconds), &seconds);
        vkw::record_dispatch(commands, pipeline, set, groups);
        vkw::record_barrier(commands, vkw::shader_write, vkw::shader_read | vkw::shader_write);
    }
}
// [push]

// [move]
std::vector<float> move_texels(const vkw::Context& gpu, const std::vector<float>& numbers,
                               const std::vector<float>& times) {
    const auto positions = vkw::upload(gpu, numbers, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
    const auto view = vkw::create_view(gpu, positions, VK_FORMAT_R32G32B32A32_SFLOAT, 16,
                                       VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT);
    const auto mixed = vkw::create_mixed_set(
        gpu, {{.type = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, .view = view}});
    const auto pipeline =
        vkw::create_pipeline_with_layout(gpu, create_layout(gpu, mixed.layout), "move.spv");
    const uint32_t groups = vkw::group_count(gpu, numbers.size() / 4, 64);
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        record_steps(commands, pipeline, mixed.set, groups, times);
    });
    vkw::submit_and_wait(gpu, recording);
    return vkw::download<float>(gpu, positions);
}
// [move]

std::vector<float> parse_times(const std::string& list) {
    std::vector<float> times;
    std::istringstream words{list + ','};
    for (std::string word; std::getline(words, word, ',');) {
        try {
            times.push_back(vkw::parse_number(word));
        } catch (const vkw::Error&) {
            throw vkw::SetupError{
                "TIMES must be numbers with commas between them, such as 1,0.5,2."};
        }
    }
    return times;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Moves RGBA32F texels by (-0.0001, 0.0001, 0.0001, 0) a second.",
                           {{"TIMES", "The seconds of each step, with commas (default: 1,0.5,2.5)"},
                            {"FILE", "Four numbers for each texel (default: 1 0 0 1 0 1 0 1)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto times = parse_times(options.text(0, "1,0.5,2.5"));
        const auto numbers = vkw::records_from_file(options, 1, 4, {1, 0, 0, 1, 0, 1, 0, 1});
        const vkw::Context gpu{options};
        vkw::print_numbers("out:", move_texels(gpu, numbers, times));
    });
}
