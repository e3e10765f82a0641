// 10_in_pieces (build). Host-visible memory can be scarce, so a large upload goes through a small
// staging buffer, a piece at a time. Get all of `numbers` into `on_device`, ready for a shader to
// read and write. Use `staging`, which holds 256 of them, and no other buffer.
//
//   Try it:   ./workbook run 10_in_pieces
//   Check it: ./workbook check 10_in_pieces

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

void upload(const vkw::Context& gpu, const std::vector<float>& numbers, const vkw::Buffer& staging,
            const vkw::Buffer& on_device) {
    // SOLUTION
    const auto bytes = std::as_bytes(std::span{numbers});
    for (std::size_t done = 0; done < bytes.size(); done += staging.size) {
        const auto piece =
            bytes.subspan(done, std::min<std::size_t>(staging.size, bytes.size() - done));
        vkw::write_bytes(staging, piece);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            const VkBufferCopy region{.dstOffset = done, .size = piece.size()};
            vkCmdCopyBuffer(commands, staging.handle, on_device.handle, 1, &region);
            vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read | vkw::shader_write);
        });
        vkw::submit_and_wait(gpu, recording); // Only then is the staging buffer ours again.
    }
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
        const auto pipeline = vkw::create_pipeline(gpu, layout, "in_pieces.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);

        upload(gpu, numbers, create_staging_buffer(gpu, 1024), on_device);

        const auto results = create_staging_buffer(gpu, on_device.size);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, set, groups);
            vkw::record_barrier(commands, vkw::shader_write, vkw::copy_read);
            const VkBufferCopy all{.size = on_device.size};
            vkCmdCopyBuffer(commands, on_device.handle, results.handle, 1, &all);
            vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(results));
    });
}
