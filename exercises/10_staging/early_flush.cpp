// 10_early_flush (fix). The input goes through memory that need not be coherent, and the program
// does flush it. `run` prints the right numbers, and a phone might not. Make it right everywhere.
//
//   Try it:   ./workbook run 10_early_flush
//   Check it: ./workbook check 10_early_flush

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <cstring>

namespace {

constexpr VkBufferUsageFlags for_copies =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

void write_input(const vkw::Context& gpu, const vkw::Buffer& input,
                 const std::vector<float>& numbers) {
    const VkMappedMemoryRange all{
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
        .memory = input.memory,
        .size = VK_WHOLE_SIZE,
    };
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, input.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    VKW_CHECK(vkFlushMappedMemoryRanges(gpu.device, 1, &all));
    std::memcpy(mapped, numbers.data(), input.size);
    vkUnmapMemory(gpu.device, input.memory);
}

void multiply_by_ten(const vkw::Options& options) {
    const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
    const vkw::Context gpu{options};
    const VkDeviceSize bytes = numbers.size() * sizeof(float);
    const auto on_device =
        vkw::create_buffer(gpu, bytes, for_copies | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                           VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const auto input =
        vkw::create_buffer(gpu, bytes, for_copies, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
    const auto results =
        vkw::create_buffer(gpu, bytes, for_copies, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(on_device)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "early_flush.spv");

    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        const VkBufferCopy region{.size = bytes};
        vkCmdCopyBuffer(commands, input.handle, on_device.handle, 1, &region);
        vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read | vkw::shader_write);
        vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, numbers.size(), 64));
        vkw::record_barrier(commands, vkw::shader_write, vkw::copy_read);
        vkCmdCopyBuffer(commands, on_device.handle, results.handle, 1, &region);
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    write_input(gpu, input, numbers);
    vkw::submit_and_wait(gpu, recording);
    vkw::print_numbers("out:", vkw::read<float>(results));
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies numbers by ten.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, multiply_by_ten);
}
