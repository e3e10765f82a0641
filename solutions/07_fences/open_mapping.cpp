// 07_open_mapping (fix). This program maps its buffer once and keeps the pointer, which is allowed.
// It waits for its fence, validation is silent, and the numbers are nearly always right. Make them
// certain.
//
//   Try it:   ./workbook run 07_open_mapping
//   Check it: ./workbook check 07_open_mapping

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace {

void do_something_else() {
    std::this_thread::sleep_for(std::chrono::milliseconds{100});
}

std::vector<float> compute(const vkw::Context& gpu, const vkw::Commands& commands,
                           std::span<float> mapped, const std::vector<float>& numbers) {
    const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    vkw::Handle<VkFence> done{gpu.device, vkDestroyFence};
    VKW_CHECK(vkCreateFence(gpu.device, &info, nullptr, done.put()));

    std::ranges::copy(numbers, mapped.begin());
    vkw::submit(gpu, commands, done);
    do_something_else();
    // SOLUTION
    VKW_CHECK(vkWaitForFences(gpu.device, 1, done.address(), VK_TRUE, UINT64_MAX));
    std::vector<float> results{mapped.begin(), mapped.end()};
    // STARTER
    // std::vector<float> results{mapped.begin(), mapped.end()};
    // VKW_CHECK(vkWaitForFences(gpu.device, 1, done.address(), VK_TRUE, UINT64_MAX));
    // END
    return results;
}

void triple_numbers(const vkw::Options& options) {
    const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
    const vkw::Context gpu{options};
    const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
    const auto buffer = vkw::create_buffer(gpu, numbers.size() * sizeof(float));
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "open_mapping.spv");
    const auto commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
        vkw::record_dispatch(recording, pipeline, set, groups);
        vkw::record_host_barrier(recording);
    });
    void* start = nullptr; // Freeing the memory will end the mapping.
    VKW_CHECK(vkMapMemory(gpu.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &start));
    const std::span mapped{static_cast<float*>(start), numbers.size()};
    vkw::print_numbers("out:", compute(gpu, commands, mapped, numbers));
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Triples numbers.", {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, triple_numbers);
}
