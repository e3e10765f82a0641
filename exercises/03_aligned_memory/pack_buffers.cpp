// 03_pack_buffers (build). Make one storage buffer of each size, all in one host-visible, coherent
// allocation, with no more padding than their alignments ask for. Fill the first with the byte 1,
// the second with 2, and so on. Print "offsets:" and where each is bound.
//
//   Try it:   ./workbook run 03_pack_buffers 100 1 300
//   Check it: ./workbook check 03_pack_buffers

#include "common/context.hpp"

#include <fmt/format.h>

#include <cstring>

namespace {

void pack(const vkw::Context& gpu, const std::vector<VkDeviceSize>& sizes) {
    // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Packs buffers into one allocation.",
                           {{"BYTES...", "The size of each (default: one of 100)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        std::vector<VkDeviceSize> sizes{options.count(0, 100)};
        while (sizes.size() < options.arguments.size()) {
            sizes.push_back(options.count(sizes.size(), 1));
        }
        pack(vkw::Context{options}, sizes);
    });
}
