// 22_query_pool (fill). Return how many milliseconds the GPU spends on what `work` records. Run it
// once, between two timestamps. Only the low `valid_bits` of a timestamp count.
//
//   Try it:   ./workbook run 22_query_pool
//   Check it: ./workbook check 22_query_pool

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
    vkw::submit_and_wait(gpu, vkw::record_commands(gpu, work));
    return 0; // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Times a dispatch.", {}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        const auto waves = vkw::create_buffer(gpu, 4096 * sizeof(float));
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(waves)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "query_pool.spv");
        const auto work = [&](VkCommandBuffer commands) {
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_write);
            vkw::record_dispatch(commands, pipeline, set, 64);
        };
        fmt::print("gpu: {}\n", milliseconds_of(gpu, valid_bits_of(gpu), work));
    });
}
