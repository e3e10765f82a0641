// 04_ping_pong (build). A simulation reads one buffer and writes another, then swaps them. Rather
// than rewrite a set at every step, it keeps two:
//
//   set      binding 0   binding 1
//   first    ping        pong
//   second   pong        ping
//
// Make the two sets, from one layout and one pool. Each binding covers its whole buffer.
//
//   Try it:   ./workbook run 04_ping_pong
//   Check it: ./workbook check 04_ping_pong

#include "common/buffer.hpp"

#include <array>

namespace {

void make_sets(const vkw::Context& gpu, const vkw::Buffer& ping, const vkw::Buffer& pong) {
    // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Makes two descriptor sets that swap two buffers, and prints nothing.",
                           {{"COUNT", "Floats in each buffer (default: 25)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        const VkDeviceSize bytes = options.count(0, 25) * sizeof(float);
        make_sets(gpu, vkw::create_buffer(gpu, bytes), vkw::create_buffer(gpu, bytes));
    });
}
