// 03_memory_type (fix). find_memory_type is right on a device with one memory type, as lavapipe
// is. Make it right on any: it should return the first type that the buffer may use and that has
// every wanted flag, or nothing if there is none.
//
// The arguments are a memoryTypeBits mask, the wanted flags, and a made-up device's types. D is
// device-local, V host-visible, C coherent, K cached, and 0 no flags.
//
//   Try it:   ./workbook run 03_memory_type 12 VC D VC 0 VCK
//   Check it: ./workbook check 03_memory_type

#include "common/instance.hpp"
#include "common/made_up.hpp"

#include <fmt/format.h>

#include <optional>

namespace {

std::optional<uint32_t> find_memory_type(const VkPhysicalDeviceMemoryProperties& memory,
                                         uint32_t memory_type_bits, VkMemoryPropertyFlags wanted) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const VkMemoryPropertyFlags flags = memory.memoryTypes[type].propertyFlags;
        if (memory_type_bits != 0 && (flags & wanted) == wanted) {
            return type;
        }
    }
    return std::nullopt;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Picks a memory type.",
                           {{"MASK", "memoryTypeBits, in decimal"},
                            {"WANTED", "Flags, such as VC"},
                            {"TYPE...", "The flags of each type"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        if (options.arguments.size() < 3) {
            throw vkw::SetupError{"give a mask, flags and types, such as: 12 VC D VC 0 VCK"};
        }
        const vkw::Instance instance;
        const auto type =
            find_memory_type(vkw::made_up_memory(std::span{options.arguments}.subspan(2)),
                             options.count(0, 1), vkw::made_up_memory_flags(options.arguments[1]));
        fmt::print("type: {}\n", type ? std::to_string(*type) : "none");
    });
}
