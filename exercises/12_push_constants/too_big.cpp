// 12_too_big (fix). Each number is replaced by a grade: how many of twelve thresholds it is above.
// The thresholds are pushed. That works on a device that takes 256 bytes of push constants, and
// Vulkan 1.3 promises 128. Make them fit, and keep pushing all twelve. You will need to change
// too_big.comp as well.
//
//   Try it:   ./workbook run 12_too_big
//   Check it: ./workbook check 12_too_big

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <array>

namespace {

struct Thresholds {
    std::array<std::array<float, 4>, 12> values; // A vec4 each, of which the shader uses x.
};

Thresholds make_thresholds(float step) {
    Thresholds thresholds{};
    for (std::size_t i = 0; i < thresholds.values.size(); ++i) {
        thresholds.values[i][0] = step * static_cast<float>(i + 1);
    }
    return thresholds;
}

vkw::Handle<VkPipelineLayout> create_layout(const vkw::Context& gpu,
                                            VkDescriptorSetLayout set_layout) {
    vkw::Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
                                    .size = sizeof(Thresholds)};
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

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Grades numbers against STEP, 2 STEP and so on to 12 STEP.",
        {{"FILE", "A file of numbers (default: 1 to 5)"}, {"STEP", "(default: 0.75)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const Thresholds thresholds = make_thresholds(vkw::parse_number(options.text(1, "0.75")));
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto set_layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, set_layout, {vkw::whole(buffer)});
        const auto pipeline =
            vkw::create_pipeline_with_layout(gpu, create_layout(gpu, set_layout), "too_big.spv");
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               sizeof(thresholds), &thresholds);
            vkw::record_dispatch(commands, pipeline, set,
                                 vkw::group_count(gpu, numbers.size(), 64));
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
