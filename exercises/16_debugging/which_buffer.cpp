// 16_which_buffer (fix). The numbers are copied along a chain of buffers, and doubled on the way.
// Validation objects to one of the buffers. Read the finding, and give that buffer the one thing
// that it lacks. Add no usage that a buffer does not need.
//
//   Try it:   ./workbook run 16_which_buffer
//   Check it: ./workbook check 16_which_buffer

#include "common/barriers.hpp"
#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

constexpr VkBufferUsageFlags source = VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
constexpr VkBufferUsageFlags target = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

vkw::Buffer create_named(const vkw::Context& gpu, VkDeviceSize bytes, const char* name,
                         VkBufferUsageFlags usage) {
    auto buffer = vkw::create_buffer(gpu, bytes, usage,
                                     VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                         VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const VkDebugUtilsObjectNameInfoEXT info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = VK_OBJECT_TYPE_BUFFER,
        .objectHandle = reinterpret_cast<uint64_t>(VkBuffer{buffer.handle}),
        .pObjectName = name,
    };
    const auto set_object_name = reinterpret_cast<PFN_vkSetDebugUtilsObjectNameEXT>(
        vkGetInstanceProcAddr(gpu.instance.handle, "vkSetDebugUtilsObjectNameEXT"));
    VKW_CHECK(set_object_name(gpu.device, &info));
    return buffer;
}

std::vector<float> pass_along(const vkw::Context& gpu, const std::vector<float>& numbers) {
    const VkBufferCopy all{.size = numbers.size() * sizeof(float)};
    const auto arrivals = create_named(gpu, all.size, "arrivals", source);
    const auto queue = create_named(gpu, all.size, "queue", target | storage);
    const auto finished = create_named(gpu, all.size, "finished", storage);
    const auto departures = create_named(gpu, all.size, "departures", target);
    const auto layout = vkw::create_set_layout(gpu, 2);
    const auto set = vkw::create_descriptor_set(gpu, layout, {whole(queue), whole(finished)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "which_buffer.spv");
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkCmdCopyBuffer(commands, arrivals.handle, queue.handle, 1, &all);
        vkw::record_barrier(commands, vkw::copy_write, vkw::shader_read);
        vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, numbers.size(), 64));
        vkw::record_barrier(commands, vkw::shader_write, vkw::copy_read);
        vkCmdCopyBuffer(commands, finished.handle, departures.handle, 1, &all);
        vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
    });
    vkw::write(arrivals, numbers);
    vkw::submit_and_wait(gpu, recording);
    return vkw::read<float>(departures);
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles numbers.", {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options, vkw::Instance{vkw::Validation::on}};
        vkw::print_numbers("out:", pass_along(gpu, numbers));
    });
}
