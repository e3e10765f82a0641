// 12_horner (build). Return the value of a polynomial at each x. The coefficients come highest
// first, so 2 0 5 is 2x² + 5. Start each result at 0, and for each coefficient c, run one dispatch
// of
//
//   result = result * x + c
//
// with c as a push constant. Record them all in one command buffer. Write the shader too:
// horner.comp becomes "horner.spv".
//
//   Try it:   ./workbook run 12_horner
//   Check it: ./workbook check 12_horner

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

std::vector<float> evaluate(const vkw::Context& gpu, const std::vector<float>& xs,
                            const std::vector<float>& coefficients) {
    // SOLUTION
    const auto x = vkw::create_buffer(gpu, xs);
    const auto results = vkw::create_buffer(gpu, std::vector<float>(xs.size()));
    const auto buffers = vkw::create_set_layout(gpu, 2);
    const auto set = vkw::create_descriptor_set(gpu, buffers, {vkw::whole(x), vkw::whole(results)});

    VkDescriptorSetLayout set_layout = buffers;
    vkw::Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
                                    .size = sizeof(float)};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range,
    };
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, layout.put()));
    const auto pipeline = vkw::create_pipeline_with_layout(gpu, std::move(layout), "horner.spv");

    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        for (const float c : coefficients) {
            vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(c),
                               &c);
            vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, xs.size(), 64));
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_read | vkw::shader_write);
        }
        vkw::record_host_barrier(commands);
    });
    vkw::submit_and_wait(gpu, recording);
    return vkw::read<float>(results);
    // STARTER
    // return {}; // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Evaluates a polynomial at each number.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"},
                            {"COEFFICIENT...", "Highest first (default: 2 0 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        std::vector<float> coefficients;
        for (std::size_t i = 1; i < options.arguments.size(); ++i) {
            coefficients.push_back(vkw::parse_number(options.arguments[i]));
        }
        if (coefficients.empty()) {
            coefficients = {2, 0, 5};
        }
        const vkw::Context gpu{options};
        vkw::print_numbers("out:", evaluate(gpu, numbers, coefficients));
    });
}
