// 06_submit_again (build). Write a shader, submit_again.comp, that turns each x into 2x + 1. Then
// apply it `times` times: record one dispatch, once, and submit that recording again and again.
// Three times turns 1 into 3, 7 and then 15.
//
//   Try it:   ./workbook run 06_submit_again
//   Check it: ./workbook check 06_submit_again

#include "common/descriptors.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"

namespace {

void run_repeatedly(const vkw::Context& gpu, const vkw::Pipeline& pipeline, VkDescriptorSet set,
                    uint32_t count, uint32_t times) {
    // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Turns x into 2x + 1, several times.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"},
                            {"TIMES", "How many times (default: 3)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(buffer)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "submit_again.spv");
        run_repeatedly(gpu, pipeline, set.handle, static_cast<uint32_t>(numbers.size()),
                       options.count(1, 3));
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
