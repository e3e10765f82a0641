// 12_second_member (fix). The shader computes scale * x + shift. Both values are pushed, and the
// result looks as if only one had been. Find out what becomes of each.
//
//   Try it:   ./workbook run 12_second_member
//   Check it: ./workbook check 12_second_member

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

vkw::Handle<VkPipelineLayout> create_layout(const vkw::Context& gpu,
                                            VkDescriptorSetLayout set_layout) {
    vkw::Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
                                    .size = 2 * sizeof(float)};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range,
    };
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}

void record_push(VkCommandBuffer commands, VkPipelineLayout layout, float scale, float shift) {
    constexpr VkShaderStageFlags stage = VK_SHADER_STAGE_COMPUTE_BIT;
    vkCmdPushConstants(commands, layout, stage, 0, sizeof(scale), &scale);
    vkCmdPushConstants(commands, layout, stage, 0, sizeof(shift), &shift);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prints SCALE * x + SHIFT for each number.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"},
                            {"SCALE", "(default: 2)"},
                            {"SHIFT", "(default: 100)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const float scale = vkw::parse_number(options.text(1, "2"));
        const float shift = vkw::parse_number(options.text(2, "100"));
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto set_layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, set_layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline_with_layout(gpu, create_layout(gpu, set_layout),
                                                               "second_member.spv");
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            record_push(commands, pipeline.layout, scale, shift);
            vkw::record_dispatch(commands, pipeline, set,
                                 vkw::group_count(gpu, numbers.size(), 64));
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
