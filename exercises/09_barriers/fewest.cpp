// 09_fewest (build). Record the seven passes below, so that the result is the same as running them
// one by one in this order. Any order that gives that result will do. Find one that stops for a
// barrier as few times as possible, and write the barriers yourself.
//
//   pass(1)  p = f(x, x)        pass(5)  x = f(y, r)
//   pass(2)  q = f(p, x)        pass(6)  t = f(q, s)
//   pass(3)  r = f(y, y)        pass(7)  u = f(t, x)
//   pass(4)  s = f(r, p)
//
// The frame adds the barrier towards the host.
//
//   Try it:   ./workbook run 09_fewest
//   Check it: ./workbook check 09_fewest

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <array>

namespace {

// `pass(n)` records the dispatch of pass n.
void record_passes(VkCommandBuffer commands, const std::function<void(std::size_t)>& pass) {
    // TODO
}

std::vector<float> run_passes(const vkw::Context& gpu, const std::vector<float>& numbers) {
    const auto x = vkw::create_buffer(gpu, numbers);
    const auto y = vkw::create_buffer(gpu, std::vector(numbers.rbegin(), numbers.rend()));
    const auto fresh = [&] { return vkw::create_buffer(gpu, std::vector<float>(numbers.size())); };
    const auto [p, q, r, s, t, u] =
        std::array{fresh(), fresh(), fresh(), fresh(), fresh(), fresh()};
    const auto layout = vkw::create_set_layout(gpu, 3);
    const auto set = [&](const vkw::Buffer& to, const vkw::Buffer& a, const vkw::Buffer& b) {
        return vkw::create_descriptor_set(gpu, layout, {whole(a), whole(b), whole(to)});
    };
    const std::array sets{set(p, x, x), set(q, p, x), set(r, y, y), set(s, r, p),
                          set(x, y, r), set(t, q, s), set(u, t, x)};
    const auto pipeline = vkw::create_pipeline(gpu, layout, "fewest.spv");
    const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        record_passes(commands, [&](std::size_t n) {
            vkw::record_dispatch(commands, pipeline, sets.at(n - 1), groups);
        });
        vkw::record_host_barrier(commands);
    });
    vkw::submit_and_wait(gpu, recording);
    return vkw::read<float>(u);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Runs seven passes that depend on each other.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        vkw::print_numbers("out:", run_passes(gpu, numbers));
    });
}
