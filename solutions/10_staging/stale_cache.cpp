// 10_stale_cache (fix). Every barrier is in place, the program waits, and `run` prints the right
// numbers. On a phone, some of them might be old. Make it right everywhere.
//
//   Try it:   ./workbook run 10_stale_cache
//   Check it: ./workbook check 10_stale_cache

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <cstring>

namespace {

constexpr VkBufferUsageFlags for_copies =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

std::vector<float> run_and_read(const vkw::Context& gpu, const vkw::Commands& recording,
                                const vkw::Buffer& results) {
    vkw::submit_and_wait(gpu, recording);
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, results.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    // SOLUTION
    const VkMappedMemoryRange all{
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
        .memory = results.memory,
        .size = VK_WHOLE_SIZE,
    };
    VKW_CHECK(vkInvalidateMappedMemoryRanges(gpu.device, 1, &all));
    // END
    std::vector<float> numbers(results.size / sizeof(float));
    std::memcpy(numbers.data(), mapped, results.size);
    vkUnmapMemory(gpu.device, results.memory);
    return numbers;
}

void multiply_by_ten(const vkw::Options& options) {
    const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
    const vkw::Context gpu{options};
    const VkDeviceSize bytes = numbers.size() * sizeof(float);
    const auto on_device =
        vkw::create_buffer(gpu, bytes, for_copies | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                           VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const auto input =
        vkw::create_buffer(gpu, bytes, for_copies, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const auto results =
        vkw::create_buffer(gpu, bytes, for_copies, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(on_device)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "stale_cache.spv");

    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        const VkBufferCopy region{.size = bytes};
        vkCmdCopyBuffer(commands, input.handle, on_device.handle, 1, &region);
        vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read | vkw::shader_write);
        vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, numbers.size(), 64));
        vkw::record_barrier(commands, vkw::shader_write, vkw::copy_read);
        vkCmdCopyBuffer(commands, on_device.handle, results.handle, 1, &region);
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    vkw::write(input, numbers);
    vkw::print_numbers("out:", run_and_read(gpu, recording, results));
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies numbers by ten.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, multiply_by_ten);
}
