// Chapter 22: how long a vector add takes, beside a copy, beside the CPU, and with its transfers.

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/inputs.hpp"
#include "common/scoreboard.hpp"
#include "common/staging.hpp"

#include <fmt/format.h>

namespace {

// [mask]
uint64_t valid_bits_of(const vkw::Context& gpu) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, families.data());
    const uint32_t bits = families.at(gpu.queue_family).timestampValidBits;
    if (bits == 0) {
        throw vkw::Skip{"this queue has no timestamps."};
    }
    return UINT64_MAX >> (64 - bits);
}
// [mask]

// [pool]
vkw::Handle<VkQueryPool> create_two_timestamps(const vkw::Context& gpu) {
    const VkQueryPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = 2,
    };
    vkw::Handle<VkQueryPool> pool{gpu.device, vkDestroyQueryPool};
    VKW_CHECK(vkCreateQueryPool(gpu.device, &info, nullptr, pool.put()));
    return pool;
}
// [pool]

// [read]
double milliseconds_between(const vkw::Context& gpu, VkQueryPool pool, uint64_t valid_bits) {
    std::array<uint64_t, 2> stamps{};
    VKW_CHECK(vkGetQueryPoolResults(gpu.device, pool, 0, 2, sizeof stamps, stamps.data(),
                                    sizeof(uint64_t), VK_QUERY_RESULT_64_BIT));
    const uint64_t ticks = (stamps[1] - stamps[0]) & valid_bits;
    return static_cast<double>(ticks) * gpu.properties.limits.timestampPeriod / 1e6;
}
// [read]

double time_dispatch(const vkw::Context& gpu, const vkw::Pipeline& pipeline,
                     const vkw::DescriptorSet& set, std::size_t items, double warm_up) {
    const uint64_t valid_bits = valid_bits_of(gpu);
    const auto pool = create_two_timestamps(gpu);
    const uint32_t groups =
        std::min(vkw::divide_up(items, 128), gpu.properties.limits.maxComputeWorkGroupCount[0]);
    // [sample]
    const vkw::Sample sample = [&](unsigned runs) {
        const auto timed = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkCmdResetQueryPool(commands, pool, 0, 2);
            vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, 0);
            for (unsigned run = 0; run < runs; ++run) {
                vkw::record_dispatch(commands, pipeline, set, groups);
                vkw::record_barrier(commands, vkw::shader_write, vkw::shader_write);
            }
            vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, 1);
        });
        vkw::submit_and_wait(gpu, timed);
        return milliseconds_between(gpu, pool, valid_bits);
    };
    return vkw::median_of_samples(sample, warm_up);
    // [sample]
}

void compare(const vkw::Options& options) {
    const vkw::Context gpu{options, options.has("--bare") ? vkw::Instance{vkw::Validation::off}
                                                          : vkw::Instance{}};
    vkw::Scoreboard board{options, gpu.properties, {1 << 20, 1 << 24, 1 << 26, 1 << 28}};
    const auto lists = vkw::addends(options, board.size);
    const auto a = vkw::padded(lists[0]);
    const auto b = vkw::padded(lists[1]);
    const auto left = vkw::upload(gpu, a);
    const auto right = vkw::upload(gpu, b);
    const auto layout = vkw::create_set_layout(gpu, 3);

    std::vector<float> result(a.size());
    const auto time = [&](const char* shader, std::size_t items, double warm_up) {
        const auto out = vkw::upload(gpu, std::vector<float>(a.size()));
        const auto set = vkw::create_descriptor_set(
            gpu, layout, {vkw::whole(left), vkw::whole(right), vkw::whole(out)});
        const double milliseconds =
            time_dispatch(gpu, vkw::create_pipeline(gpu, layout, shader), set, items, warm_up);
        result = vkw::download<float>(gpu, out);
        return milliseconds;
    };
    if (!options.arguments.empty()) {
        fmt::print("gpu: {}\n", time("add_fours.spv", a.size() / 4, 0));
        vkw::print_numbers("out:", std::span{result}.first(lists[0].size()));
        return;
    }

    // [steps]
    const auto bytes = static_cast<double>(left.size);
    const double copy = time("copy.spv", a.size() / 4, board.warm_up);
    board.print("copy", copy, {.bytes = 2 * bytes}, result == a);
    const double floats = time("add_floats.spv", a.size(), board.warm_up);
    board.print("add floats", floats, {.bytes = 3 * bytes}, vkw::is_sum(a, b, result));
    const double fours = time("add_fours.spv", a.size() / 4, board.warm_up);
    board.print("add fours", fours, {.bytes = 3 * bytes}, vkw::is_sum(a, b, result));
    // [steps]

    // [cpu]
    const double moving = vkw::cpu_milliseconds([&] {
        vkw::upload(gpu, a);
        result = vkw::download<float>(gpu, vkw::upload(gpu, b));
    });
    board.print("with its transfers", fours + moving, {.bytes = 3 * bytes}, result == b);
    const double cpu =
        vkw::cpu_milliseconds([&] { std::ranges::transform(a, b, result.begin(), std::plus{}); });
    board.print("one CPU core", cpu, {.bytes = 3 * bytes}, vkw::is_sum(a, b, result));
    // [cpu]
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::timed_usage(
        "Times a vector add.", {{"FILE", "Pairs of numbers to add (default: random ones)"}});
    return vkw::run(argc, argv, usage, compare);
}
