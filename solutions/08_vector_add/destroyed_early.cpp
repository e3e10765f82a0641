// 08_destroyed_early (fix). start_sum submits the work and returns, so that the CPU is free while
// the GPU adds. Every handle has an owner and nothing leaks, yet one lifetime is wrong. Fix it
// without waiting inside start_sum.
//
//   Try it:   ./workbook run 08_destroyed_early
//   Check it: ./workbook check 08_destroyed_early

#include "common/commands.hpp"
#include "common/fence.hpp"
#include "common/numbers.hpp"

namespace {

struct Sum {
    vkw::Buffer a;
    // SOLUTION
    vkw::Buffer b; // The CPU never touches it again, but the GPU has yet to read it.
    // END
    vkw::DescriptorSet set;
    vkw::Commands commands;
    vkw::Handle<VkFence> done;
};

Sum start_sum(const vkw::Context& gpu, VkDescriptorSetLayout layout, const vkw::Pipeline& pipeline,
              const std::vector<float>& first, const std::vector<float>& second) {
    Sum sum{.a = vkw::create_buffer(gpu, first), .done = vkw::create_fence(gpu)};
    // SOLUTION
    sum.b = vkw::create_buffer(gpu, second);
    sum.set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(sum.a), vkw::whole(sum.b)});
    // STARTER
    // const auto b = vkw::create_buffer(gpu, second);
    // sum.set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(sum.a), vkw::whole(b)});
    // END
    sum.commands = vkw::record_commands(gpu, [&](VkCommandBuffer recording) {
        vkw::record_dispatch(recording, pipeline, sum.set, vkw::group_count(gpu, first.size(), 64));
        vkw::record_host_barrier(recording);
    });
    vkw::submit(gpu, sum.commands, sum.done);
    return sum;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Adds two vectors.",
                           {{"A", "A file of numbers"}, {"B", "Another, as long"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto a = vkw::numbers_from_file(options, 0, {1, 2, 3});
        const auto b = vkw::numbers_from_file(options, 1, {30, 20, 10});
        if (a.size() != b.size()) {
            throw vkw::Error{"the files differ in length."};
        }
        const vkw::Context gpu{options};
        const auto layout = vkw::create_set_layout(gpu, 2);
        const auto pipeline = vkw::create_pipeline(gpu, layout, "destroyed_early.spv");
        const Sum sum = start_sum(gpu, layout, pipeline, a, b);
        const auto next_input = vkw::create_buffer(gpu, b); // The CPU's other work, meanwhile.
        vkw::wait_and_reset(gpu, sum.done);
        vkw::print_numbers("out:", vkw::read<float>(sum.a));
    });
}
