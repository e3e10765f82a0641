// 09_in_place (fix). Each dispatch turns x into 2x + 1, in place, and the program runs it TIMES
// times. The numbers come out right here, because this driver happens to run one dispatch at a
// time. Make them right everywhere.
//
//   Try it:   ./workbook run 09_in_place
//   Check it: ./workbook check 09_in_place

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

void record_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .srcAccessMask = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .dstAccessMask = VK_ACCESS_2_SHADER_STORAGE_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &dependency);
}

void record_all(VkCommandBuffer commands, const vkw::Pipeline& pipeline,
                const vkw::DescriptorSet& set, uint32_t groups, uint32_t times) {
    // SOLUTION
    for (uint32_t time = 0; time < times; ++time) {
        vkw::record_dispatch(commands, pipeline, set, groups);
        record_barrier(commands);
    }
    // STARTER
    // for (uint32_t time = 0; time < times; ++time) {
    //     vkw::record_dispatch(commands, pipeline, set, groups);
    // }
    // record_barrier(commands);
    // END
    vkw::record_host_barrier(commands);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{
        "Doubles each number and adds one, several times.",
        {{"FILE", "A file of numbers (default: 1 to 5)"}, {"TIMES", "How often (default: 3)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const uint32_t times = options.whole(1, 3, 1, 100);
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "in_place.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            record_all(commands, pipeline, set, groups, times);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
