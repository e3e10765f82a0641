// Chapter 10: keep the data in the GPU's own memory, and copy it in and out.

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <fmt/format.h>

#include <cstring>

namespace {

// [buffers]
constexpr VkBufferUsageFlags for_copies =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

vkw::Buffer create_device_buffer(const vkw::Context& gpu, VkDeviceSize bytes) {
    return vkw::create_buffer(gpu, bytes, for_copies | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                              VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

vkw::Buffer create_staging_buffer(const vkw::Context& gpu, VkDeviceSize bytes) {
    return vkw::create_buffer(gpu, bytes, for_copies, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
}
// [buffers]

// [atoms]
// The bytes of a buffer that is bound at offset 0, widened to whole atoms.
VkMappedMemoryRange atoms_of(const vkw::Context& gpu, const vkw::Buffer& buffer) {
    VkMemoryRequirements needs{}; // Its size is that of the buffer's allocation.
    vkGetBufferMemoryRequirements(gpu.device, buffer.handle, &needs);
    const VkDeviceSize atom = gpu.properties.limits.nonCoherentAtomSize;
    return {
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
        .memory = buffer.memory,
        .offset = 0,
        .size = std::min(vkw::align_up(buffer.size, atom), needs.size),
    };
}
// [atoms]

// [write-and-flush]
void write_and_flush(const vkw::Context& gpu, const vkw::Buffer& staging,
                     const std::vector<float>& numbers) {
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, staging.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    std::memcpy(mapped, numbers.data(), staging.size);
    const VkMappedMemoryRange range = atoms_of(gpu, staging);
    VKW_CHECK(vkFlushMappedMemoryRanges(gpu.device, 1, &range)); // After writing.
    vkUnmapMemory(gpu.device, staging.memory);
}
// [write-and-flush]

// [invalidate-and-read]
std::vector<float> invalidate_and_read(const vkw::Context& gpu, const vkw::Buffer& staging) {
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, staging.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    const VkMappedMemoryRange range = atoms_of(gpu, staging);
    VKW_CHECK(vkInvalidateMappedMemoryRanges(gpu.device, 1, &range)); // Before reading.
    std::vector<float> numbers(staging.size / sizeof(float));
    std::memcpy(numbers.data(), mapped, staging.size);
    vkUnmapMemory(gpu.device, staging.memory);
    return numbers;
}
// [invalidate-and-read]

// [copy]
void record_copy(VkCommandBuffer commands, const vkw::Buffer& from, const vkw::Buffer& to) {
    const VkBufferCopy region{.srcOffset = 0, .dstOffset = 0, .size = from.size};
    vkCmdCopyBuffer(commands, from.handle, to.handle, 1, &region);
}
// [copy]

std::vector<float> multiply_by_ten(const vkw::Context& gpu, const std::vector<float>& numbers) {
    const auto on_device = create_device_buffer(gpu, numbers.size() * sizeof(float));
    const auto staging = create_staging_buffer(gpu, on_device.size);
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(on_device)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "times_ten.spv");
    const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
    fmt::print("{} bytes each way, in atoms of {}\n", staging.size,
               gpu.properties.limits.nonCoherentAtomSize);

    // [round-trip]
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        record_copy(commands, staging, on_device); // Upload.
        vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read | vkw::shader_write);
        vkw::record_dispatch(commands, pipeline, set, groups);
        vkw::record_barrier(commands, vkw::shader_write, vkw::copy_read);
        record_copy(commands, on_device, staging); // Download.
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    write_and_flush(gpu, staging, numbers);
    vkw::submit_and_wait(gpu, recording);
    return invalidate_and_read(gpu, staging);
    // [round-trip]
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies numbers by ten, in device-local memory.",
                           {{"FILE", "A text file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        vkw::print_numbers("out:", multiply_by_ten(gpu, numbers));
    });
}
