// 10_flush_range (fix). The CPU has written SIZE bytes at OFFSET of an allocation that is
// ALLOCATION bytes long and wholly mapped. Return the smallest range that
// vkFlushMappedMemoryRanges accepts and that holds those bytes, on a device whose
// nonCoherentAtomSize is ATOM. This version is right for the defaults, and for little else.
//
//   Try it:   ./workbook run 10_flush_range 60 10
//   Check it: ./workbook check 10_flush_range

#include "common/buffer.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace {

struct Range {
    VkDeviceSize offset;
    VkDeviceSize size;
};

Range range_to_flush(Range written, VkDeviceSize atom, VkDeviceSize allocation) {
    return {written.offset / atom * atom, vkw::align_up(written.size, atom)};
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prints the offset and the size of the range to flush.",
                           {{"OFFSET", "Of the bytes written (default: 0)"},
                            {"SIZE", "How many they are (default: 100)"},
                            {"ATOM", "nonCoherentAtomSize (default: 64)"},
                            {"ALLOCATION", "Its size (default: 4096)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const uint32_t allocation = options.count(3, 4096);
        const uint32_t offset = options.whole(0, 0, 0, allocation - 1);
        const uint32_t size =
            options.whole(1, std::min(100U, allocation - offset), 1, allocation - offset);
        const Range range = range_to_flush({offset, size}, options.count(2, 64), allocation);
        fmt::print("out: {} {}\n", range.offset, range.size);
    });
}
