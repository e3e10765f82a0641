// 10_early_download (fix). The download has a recording of its own, so that a larger program could
// leave it out. It is submitted last, to the same queue, and may still copy numbers that the shader
// has not reached. Mend that, without making the CPU wait between the two submissions.
//
//   Try it:   ./workbook run 10_early_download
//   Check it: ./workbook check 10_early_download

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
        const auto pipeline = vkw::create_pipeline(gpu, layout, "early_download.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);

        const auto staging = create_staging_buffer(gpu, on_device.size);
        vkw::write(staging, numbers);
        const VkBufferCopy all{.size = on_device.size};
        const auto work = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, staging.handle, on_device.handle, 1, &all);
            vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read | vkw::shader_write);
            vkw::record_dispatch(commands, pipeline, set, groups);
        });
        const auto download = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, on_device.handle, staging.handle, 1, &all);
            vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
        });
        vkw::submit(gpu, work);
        vkw::submit_and_wait(gpu, download);
        vkw::print_numbers("out:", vkw::read<float>(staging));
    });
}
