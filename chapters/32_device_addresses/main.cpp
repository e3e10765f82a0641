// Chapter 32: finding each point's neighbours in a hashed grid, with pointers and no descriptors.

#include "common/barriers.hpp"
#include "common/launch.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>

namespace {

constexpr uint32_t most_points = 1 << 22;
constexpr float farthest = 1e6;

// [buffer]
vkw::Buffer create_addressed(const vkw::Context& gpu, VkDeviceSize bytes) {
    vkw::Buffer buffer{
        gpu.device, bytes, {gpu.device, vkFreeMemory}, {gpu.device, vkDestroyBuffer}};
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, buffer.handle.put()));

    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(gpu.device, buffer.handle, &needs);
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    const VkMemoryAllocateFlagsInfo flags{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    const VkMemoryAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &flags,
        .allocationSize = needs.size,
        .memoryTypeIndex = vkw::find_memory_type(memory, needs.memoryTypeBits,
                                                 VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT),
    };
    VKW_CHECK(vkAllocateMemory(gpu.device, &allocation, nullptr, buffer.memory.put()));
    VKW_CHECK(vkBindBufferMemory(gpu.device, buffer.handle, buffer.memory, 0));
    return buffer;
}

VkDeviceAddress address_of(const vkw::Buffer& buffer) {
    const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = buffer.handle};
    return vkGetBufferDeviceAddress(buffer.device, &info);
}
// [buffer]

// In a cube that has four of them to each cell. Each is four numbers, as a vec4.
std::vector<float> points_for(const vkw::Options& options, uint32_t random_count) {
    const auto given = vkw::records_or(options, 3, [&] {
        auto numbers = vkw::random_floats(3 * std::size_t{random_count});
        const float half_side = std::cbrt(static_cast<float>(random_count) / 4) / 2;
        for (float& number : numbers) {
            number *= half_side;
        }
        return numbers;
    });
    if (given.size() / 3 > most_points ||
        std::ranges::any_of(given, [](float x) { return std::abs(x) > farthest; })) {
        throw vkw::Error{fmt::format("give at most {} points, with coordinates from -{} to {}.",
                                     most_points, farthest, farthest)};
    }
    std::vector<float> points(given.size() / 3 * 4);
    for (std::size_t i = 0; i < given.size(); ++i) {
        points[i / 3 * 4 + i % 3] = given[i];
    }
    return points;
}

void find_neighbours(const vkw::Options& options) {
    // [feature]
    VkPhysicalDeviceVulkan12Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .bufferDeviceAddress = VK_TRUE,
    };
    // [feature]
    vkw::Race race{options, {1 << 13, 1 << 18, 1 << 20, most_points}, {.features = &features}};
    const vkw::Context& gpu = race.gpu;
    const std::vector<float> given = points_for(options, race.board.size);
    const auto count = static_cast<uint32_t>(given.size() / 4);
    if (count == 0) {
        fmt::print("out:\n"); // A buffer cannot be empty.
        return;
    }
    const uint32_t buckets = std::bit_ceil(count);
    const auto plain = vkw::upload(gpu, given);
    const auto points = create_addressed(gpu, plain.size);
    const auto sorted = create_addressed(gpu, plain.size);
    const auto table = create_addressed(gpu, 8 + VkDeviceSize{16} * buckets);
    const auto neighbours = create_addressed(gpu, VkDeviceSize{4} * count);
    const auto copy = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        const VkBufferCopy region{.size = plain.size};
        vkCmdCopyBuffer(commands, plain.handle, points.handle, 1, &region);
        vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read);
    });
    vkw::submit_and_wait(gpu, copy);

    // [push]
    struct Grid {
        VkDeviceAddress points, sorted, table, neighbours;
        uint32_t count, buckets;
    };
    const auto grid = std::bit_cast<std::array<uint32_t, sizeof(Grid) / 4>>(
        Grid{address_of(points), address_of(sorted), address_of(table), address_of(neighbours),
             count, buckets});
    const auto pass = [&](uint32_t number, uint32_t items) {
        return vkw::prepare(gpu, {.shader = "grid.spv",
                                  .constants{number},
                                  .push{grid.begin(), grid.end()},
                                  .groups{vkw::group_count(gpu, items, 128), 1, 1}});
    };
    const vkw::Step step{
        "build and search",
        {vkw::filling(table, 0), pass(0, count), pass(1, buckets), pass(2, count), pass(3, count)}};
    // [push]

    std::vector<uint32_t> found;
    race.run({step}, neighbours, {.bytes = 20.0 * count}, [&] {
        found = vkw::download<uint32_t>(gpu, neighbours);
        return vkw::are_neighbour_counts(given, found);
    });
    if (race.has_file) {
        vkw::print_wholes("out:", found);
    } else {
        fmt::print("neighbours: {:.1f} on average, and {} at most\n",
                   std::accumulate(found.begin(), found.end(), 0.0) / count,
                   std::ranges::max(found));
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::timed_usage("Counts the points that are within 1 of each point.",
                         {{"FILE", "x, y and z for each (default: random ones)"}});
    return vkw::run(argc, argv, usage, find_neighbours);
}
