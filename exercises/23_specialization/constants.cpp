// 23_constants (fill). The shader in constants.comp has three specialization constants. Give each
// its value from `settings`. As it stands, they keep their defaults.
//
//   Try it:   ./workbook run 23_constants
//   Check it: ./workbook check 23_constants

#include "common/commands.hpp"
#include "common/inputs.hpp"
#include "common/staging.hpp"

namespace {

vkw::Pipeline create_with(const vkw::Context& gpu, VkDescriptorSetLayout set_layout,
                          const VkSpecializationInfo& constants) {
    vkw::Pipeline pipeline{{gpu.device, vkDestroyPipelineLayout}, {gpu.device, vkDestroyPipeline}};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = &set_layout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout, nullptr, pipeline.layout.put()));
    const auto shader = vkw::load_shader(gpu, "constants.spv");
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
               .module = shader,
               .pName = "main",
               .pSpecializationInfo = &constants},
        .layout = pipeline.layout,
    };
    VKW_CHECK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr,
                                       pipeline.handle.put()));
    return pipeline;
}

struct Settings {
    bool drops_sign = false;
    float scale = 1;
    uint32_t group_size = 1;
};

vkw::Pipeline specialise(const vkw::Context& gpu, VkDescriptorSetLayout layout, Settings settings) {
    const VkSpecializationInfo constants{}; // TODO
    return create_with(gpu, layout, constants);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Scales numbers.",
                           {{"FILE", "A file of numbers (default: random ones)"},
                            {"GROUP", "The size of a workgroup"},
                            {"SCALE", "What to multiply by"},
                            {"SIGN", "1 to drop the signs"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::floats_or_random(options, 8);
        const Settings settings{.drops_sign = options.whole(3, 1, 0, 1) == 1,
                                .scale = vkw::parse_number(options.text(2, "10")),
                                .group_size = options.whole(1, 4, 1, 128)};
        const vkw::Context gpu{options};
        const auto values = vkw::upload(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(values)});
        const auto pipeline = specialise(gpu, layout, settings);
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), settings.group_size);
        vkw::submit_and_wait(gpu, vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
                                 vkw::record_dispatch(commands, pipeline, set, groups);
                             }));
        vkw::print_numbers("out:", vkw::download<float>(gpu, values));
    });
}
