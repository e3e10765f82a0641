// 07_ring (build). Triple the numbers in batches of `batch_size`, one submission each, as the
// chapter does. But keep `slot_count` batches in flight, not two: wait for a batch's fence only
// when its slot is needed again, or at the end. The last batch may be short.
//
// ring.comp is written: it triples a buffer at binding 0 in place, 64 numbers to a workgroup.
//
//   Try it:   ./workbook run 07_ring
//   Check it: ./workbook check 07_ring

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <algorithm>

namespace {

void triple(const vkw::Context& gpu, std::span<float> numbers, std::size_t batch_size,
            std::size_t slot_count) {
    // TODO: leave the results in `numbers`.
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Triples numbers through a ring of slots.",
                           {{"FILE", "A file of numbers (default: 1 to 10)"},
                            {"BATCH", "Numbers in a batch (default: 2)"},
                            {"SLOTS", "Batches in flight (default: 3)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
        triple(vkw::Context{options}, numbers, options.count(1, 2), options.count(2, 3));
        vkw::print_numbers("out:", numbers);
    });
}
