// 22_no_reset (fix). This runs the work twice, and returns the time of the second run, as it
// should. On a graphics card, it may well return the time of the first.
//
//   Try it:   ./workbook run 22_no_reset
//   Check it: ./workbook check 22_no_reset

#include "common/barriers.hpp"
#include "common/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace {

using Recorder = std::function<void(VkCommandBuffer)>;

uint32_t valid_bits_of(const vkw::Context& gpu) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, families.data());
    if (families.at(gpu.queue_family).timestampValidBits == 0) {
        throw vkw::Skip{"this queue has no timestamps."};
    }
    return families[gpu.queue_family].timestampValidBits;
}

double milliseconds_of(const vkw::Context& gpu, uint32_t valid_bits, const Recorder& work) {
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = 2};
    vkw::Handle<VkQueryPool> pool{gpu.device, vkDestroyQueryPool};
    VKW_CHECK(vkCreateQueryPool(gpu.device, &info, nullptr, pool.put()));
    const auto reset = vkw::record_commands(
        gpu, [&](VkCommandBuffer commands) { vkCmdResetQueryPool(commands, pool, 0, 2); });
    vkw::submit_and_wait(gpu, reset);
    const auto timed = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, 0);
        work(commands);
        vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, 1);
    });
    vkw::submit_and_wait(gpu, timed); // To warm up.
    vkw::submit_and_wait(gpu, timed);
    std::array<uint64_t, 2> stamps{};
    VKW_CHECK(vkGetQueryPoolResults(gpu.device, pool, 0, 2, sizeof stamps, stamps.data(),
                                    sizeof(uint64_t), VK_QUERY_RESULT_64_BIT));
    const uint64_t ticks = (stamps[1] - stamps[0]) & (UINT64_MAX >> (64 - valid_bits));
    return static_cast<double>(ticks) * gpu.properties.limits.timestampPeriod / 1e6;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Times a dispatch.", {}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        const auto waves = vkw::create_buffer(gpu, 4096 * sizeof(float));
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(waves)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "no_reset.spv");
        const auto work = [&](VkCommandBuffer commands) {
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_write);
            vkw::record_dispatch(commands, pipeline, set, 64);
        };
        fmt::print("gpu: {}\n", milliseconds_of(gpu, valid_bits_of(gpu), work));
    });
}
