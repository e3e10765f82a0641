// 03_bind_and_map (fill). The first `reserved` bytes of an allocation are kept for something else.
// Put the buffer at the first offset after them that its requirements allow, and set each of its
// bytes to `value`.
//
//   Try it:   ./workbook run 03_bind_and_map 100 20 7
//   Check it: ./workbook check 03_bind_and_map

#include "common/context.hpp"

#include <fmt/format.h>

#include <cstring>

namespace {

// A host-visible, coherent type among those that the mask allows.
uint32_t cpu_memory_type(const vkw::Context& gpu, uint32_t allowed_types) {
    constexpr VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((allowed_types & (1U << type)) != 0 &&
            (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
            return type;
        }
    }
    throw vkw::Error{"the mask allows no host-visible, coherent memory type."};
}

void place_and_fill(const vkw::Context& gpu, VkDeviceSize reserved, VkDeviceSize bytes, int value) {
    const VkBufferCreateInfo buffer_info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
    };
    vkw::Handle<VkBuffer> buffer{gpu.device, vkDestroyBuffer};
    VKW_CHECK(vkCreateBuffer(gpu.device, &buffer_info, nullptr, buffer.put()));
    vkw::Handle<VkDeviceMemory> memory{gpu.device, vkFreeMemory};

    // TODO: ask what the buffer needs, work out the offset, allocate, bind, map and fill.
    const VkDeviceSize offset = 0;
    fmt::print("offsets: {}\n", offset);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Places a buffer behind reserved bytes.",
                           {{"RESERVED", "Bytes to leave free (default: 100)"},
                            {"BYTES", "The buffer's size (default: 20)"},
                            {"VALUE", "From 1 to 255 (default: 7)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const vkw::Context gpu{options};
        place_and_fill(gpu, options.count(0, 100), options.count(1, 20),
                       static_cast<int>(options.count(2, 7)));
    });
}
