// 08_tear_down (fill). The program adds two vectors, starts one more batch, and hands you every
// object that it made. Write destroy. The members are in alphabetical order, which is no help.
//
//   Try it:   ./workbook run 08_tear_down
//   Check it: ./workbook check 08_tear_down

#include "common/commands.hpp"
#include "common/fence.hpp"
#include "common/numbers.hpp"

#include <array>

namespace {

struct Objects {
    std::array<VkBuffer, 2> buffers{};
    VkCommandBuffer command_buffer{};
    VkCommandPool command_pool{};
    VkDescriptorPool descriptor_pool{};
    VkDescriptorSet descriptor_set{};
    VkDevice device{};
    VkFence fence{}; // Submitted with the last batch.
    VkInstance instance{};
    std::array<VkDeviceMemory, 2> memories{};
    VkDebugUtilsMessengerEXT messenger{};
    VkPipeline pipeline{};
    VkPipelineLayout pipeline_layout{};
    VkQueue queue{};
    VkDescriptorSetLayout set_layout{};
};

void destroy(const Objects& vk) {
    // TODO: three of the members need no call of their own.
}

Objects add_vectors(const vkw::Options& options) {
    const auto first = vkw::numbers_from_file(options, 0, {1, 2, 3});
    const auto second = vkw::numbers_from_file(options, 1, {30, 20, 10});
    if (first.size() != second.size()) {
        throw vkw::Error{"the files differ in length."};
    }
    vkw::Context gpu{options};
    auto a = vkw::create_buffer(gpu, first);
    auto b = vkw::create_buffer(gpu, second);
    auto layout = vkw::create_set_layout(gpu, 2);
    auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(a), vkw::whole(b)});
    auto pipeline = vkw::create_pipeline(gpu, layout, "tear_down.spv");
    auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
        vkw::record_dispatch(recording, pipeline, set, vkw::group_count(gpu, first.size(), 64));
        vkw::record_host_barrier(recording);
    });
    vkw::submit_and_wait(gpu, commands);
    vkw::print_numbers("out:", vkw::read<float>(a));

    auto fence = vkw::create_fence(gpu);
    vkw::submit(gpu, commands, fence);
    return {
        .buffers{a.handle.release(), b.handle.release()},
        .command_buffer = commands.handle,
        .command_pool = commands.pool.release(),
        .descriptor_pool = set.pool.release(),
        .descriptor_set = set.handle,
        .device = gpu.device.release(),
        .fence = fence.release(),
        .instance = gpu.instance.handle.release(),
        .memories{a.memory.release(), b.memory.release()},
        .messenger = gpu.instance.messenger.release(),
        .pipeline = pipeline.handle.release(),
        .pipeline_layout = pipeline.layout.release(),
        .queue = gpu.queue,
        .set_layout = layout.release(),
    };
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds two vectors, and tears down by hand.",
                           {{"A", "A file of numbers"}, {"B", "Another, as long"}}};
    return vkw::run(argc, argv, usage,
                    [](const vkw::Options& options) { destroy(add_vectors(options)); });
}
