// 10_copies (fill). The staging buffer is twice as long as the data. The numbers are in its first
// half, and the results must arrive in its second half. Record the two copies, and every barrier
// that they need.
//
//   Try it:   ./workbook run 10_copies
//   Check it: ./workbook check 10_copies

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

constexpr VkBufferUsageFlags for_copies =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

vkw::Buffer create_device_buffer(const vkw::Context& gpu, VkDeviceSize bytes) {
    return vkw::create_buffer(gpu, bytes, for_copies | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                              VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

// It is coherent, so it needs no flush and no invalidate.
vkw::Buffer create_staging_buffer(const vkw::Context& gpu, VkDeviceSize bytes) {
    return vkw::create_buffer(gpu, bytes, for_copies,
                              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
}

// Runs before the dispatch, which reads and writes `on_device`.
void record_upload(VkCommandBuffer commands, const vkw::Buffer& staging,
                   const vkw::Buffer& on_device) {
    // SOLUTION
    const VkBufferCopy region{.size = on_device.size};
    vkCmdCopyBuffer(commands, staging.handle, on_device.handle, 1, &region);
    vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read | vkw::shader_write);
    // STARTER
    // // TODO
    // END
}

// Runs after the dispatch, and ends the recording.
void record_download(VkCommandBuffer commands, const vkw::Buffer& on_device,
                     const vkw::Buffer& staging) {
    // SOLUTION
    vkw::record_barrier(commands, vkw::shader_write, vkw::copy_read);
    const VkBufferCopy region{.dstOffset = on_device.size, .size = on_device.size};
    vkCmdCopyBuffer(commands, on_device.handle, staging.handle, 1, &region);
    vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    // STARTER
    // // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies numbers by ten.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto on_device = create_device_buffer(gpu, numbers.size() * sizeof(float));
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(on_device)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "copies.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);

        const auto staging = create_staging_buffer(gpu, 2 * on_device.size);
        vkw::write(staging, numbers);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            record_upload(commands, staging, on_device);
            vkw::record_dispatch(commands, pipeline, set, groups);
            record_download(commands, on_device, staging);
        });
        vkw::submit_and_wait(gpu, recording);
        const auto both_halves = vkw::read<float>(staging);
        vkw::print_numbers("out:", std::span{both_halves}.last(numbers.size()));
    });
}
