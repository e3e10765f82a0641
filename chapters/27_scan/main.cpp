// Chapter 27: running totals, in several passes and then in one.

#include "common/launch.hpp"
#include "common/subgroups.hpp"

#include <deque>

namespace {

// [passes]
// Scans each tile. If there are several, it scans their totals in the same way, and adds those back.
// NOLINTNEXTLINE(misc-no-recursion): each level is at least 512 times smaller.
void add_passes(const vkw::Context& gpu, const vkw::Buffer& from, const vkw::Buffer& to,
                std::deque<vkw::Buffer>& scratch, std::vector<vkw::Recorder>& parts) {
    const uint32_t group_size = vkw::widest_group(gpu, 1024);
    const uint32_t tiles = vkw::group_count(gpu, from.size / 16, group_size);
    const vkw::Buffer& totals =
        scratch.emplace_back(vkw::upload(gpu, vkw::padded(std::vector<uint32_t>(tiles))));
    parts.push_back(
        vkw::prepare(gpu, {.shader = "tiles.spv",
                           .buffers{vkw::whole(from), vkw::whole(to), vkw::whole(totals)},
                           .constants{group_size},
                           .groups{tiles, 1, 1},
                           .fills_subgroups = true}));
    if (tiles > 1) {
        const vkw::Buffer& running = scratch.emplace_back(vkw::create_words(gpu, totals.size / 4));
        add_passes(gpu, totals, running, scratch, parts);
        parts.push_back(vkw::prepare(gpu, {"add_back.spv",
                                           {vkw::whole(running), vkw::whole(to)},
                                           {group_size},
                                           {},
                                           {tiles - 1, 1, 1}}));
    }
}
// [passes]

void scan(const vkw::Options& options) {
    vkw::Race race{options, {1 << 18, 1 << 24, 1 << 26, 1 << 28}, {.fills_subgroups = true}};
    const vkw::Context& gpu = race.gpu;
    vkw::require_subgroups(gpu, VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT);
    const auto numbers = race.has_file ? vkw::wholes_or_random(options, 0, 1 << 24)
                                       : vkw::random_words(race.board.size);
    const auto in = vkw::upload(gpu, vkw::padded(numbers));
    const auto out = vkw::create_words(gpu, in.size / 4);
    std::deque<vkw::Buffer> scratch; // A deque never moves what it holds.
    std::vector<vkw::Recorder> passes;
    add_passes(gpu, in, out, scratch, passes);

    // [one-pass]
    const auto one_pass = [&](uint32_t each) {
        constexpr uint32_t patience = 1000;
        const uint32_t group_size = vkw::widest_group(gpu, 1024);
        const uint32_t tiles = vkw::group_count(gpu, in.size / 16, each * group_size);
        const vkw::Buffer& board =
            scratch.emplace_back(vkw::create_words(gpu, 2 + std::size_t{2} * tiles));
        return std::vector{
            vkw::filling(board, 0),
            vkw::prepare(gpu, {.shader = "look_back.spv",
                               .buffers{vkw::whole(in), vkw::whole(out), vkw::whole(board)},
                               .constants{group_size, each, patience},
                               .groups{tiles, 1, 1},
                               .fills_subgroups = true})};
    };
    const std::vector<vkw::Step> steps{
        {"several passes", passes}, {"one pass", one_pass(1)}, {"larger tiles", one_pass(8)}};
    // [one-pass]

    std::vector<uint32_t> sums;
    race.run(steps, out, {.bytes = 2 * static_cast<double>(in.size)}, [&] {
        sums = vkw::download<uint32_t>(gpu, out);
        sums.resize(numbers.size());
        return vkw::is_scan(numbers, sums);
    });
    if (race.has_file) {
        vkw::print_wholes("out:", sums);
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::timed_usage(
        "Makes running totals.", {{"FILE", "Whole numbers from 0 (default: random ones)"}});
    return vkw::run(argc, argv, usage, scan);
}
