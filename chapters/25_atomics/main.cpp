// Chapter 25: a histogram of bytes, with fewer and fewer invocations waiting for each other.

#include "common/launch.hpp"

#include <bit>

namespace {

std::vector<uint8_t> input_bytes(const vkw::Options& options, uint32_t count) {
    if (options.arguments.empty()) {
        return vkw::random_bytes(count, options.has("--skewed"));
    }
    const auto wholes = vkw::wholes_or_random(options, 0, 255);
    return {wholes.begin(), wholes.end()};
}

void count_bytes(const vkw::Options& options) {
    vkw::Race race{options, {1 << 20, 1 << 24, 1 << 28, 1 << 30}};
    const vkw::Context& gpu = race.gpu;
    const auto bytes = input_bytes(options, race.board.size);
    const auto in = vkw::upload(gpu, vkw::padded(bytes));
    const auto out = vkw::create_words(gpu, 256);

    // [steps]
    const uint32_t group_size = vkw::widest_group(gpu, 1024);
    const uint32_t groups = std::min(vkw::divide_up(in.size / 16, group_size), 256U);
    const uint32_t room = gpu.properties.limits.maxComputeSharedMemorySize / (256 * 4);
    const auto counting = [&](const char* shader, uint32_t copies) {
        return std::vector{vkw::filling(out, 0),
                           vkw::prepare(gpu, {.shader = shader,
                                              .buffers{vkw::whole(in), vkw::whole(out)},
                                              .constants{group_size, copies},
                                              .push{static_cast<uint32_t>(bytes.size())},
                                              .groups{groups, 1, 1}})};
    };
    const std::vector<vkw::Step> steps{
        {"global", counting("global.spv", 0)},
        {"per group", counting("per_group.spv", 1)},
        {"per lane", counting("per_group.spv", std::min(std::bit_floor(room), 32U))}};
    // [steps]

    std::vector<uint32_t> counts;
    race.run(steps, out, {.bytes = static_cast<double>(bytes.size())}, [&] {
        counts = vkw::download<uint32_t>(gpu, out);
        return vkw::is_histogram(bytes, counts);
    });
    if (race.has_file) {
        vkw::print_wholes("out:", counts);
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::timed_usage("Counts how often each byte occurs.",
                         {{"FILE", "Whole numbers from 0 to 255 (default: random ones)"},
                          {"--skewed", "Make nine in ten of the random ones the same"}});
    return vkw::run(argc, argv, usage, count_bytes);
}
