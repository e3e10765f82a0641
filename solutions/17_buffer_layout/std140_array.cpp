// 17_std140_array (fix). Each result is a weighted sum of a number and the three after it, round
// the list. The weights are in a uniform buffer, and only the first seems to count. Make the two
// agree. Either can change, and you will learn most by changing the C++.
//
//   Try it:   ./workbook run 17_std140_array
//   Check it: ./workbook check 17_std140_array

#include "common/commands.hpp"
#include "common/mixed_set.hpp"
#include "common/numbers.hpp"

#include <array>

namespace {

struct Weight {
    // SOLUTION
    alignas(16) float value;
    // STARTER
    // float value;
    // END
};

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prints weighted sums of four neighbours.",
                           {{"FILE", "A file of numbers (default: 1 to 5)"},
                            {"WEIGHT...", "The four weights (default: 1 each)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        std::vector<Weight> weights(4);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            weights[i].value = vkw::parse_number(options.text(1 + i, "1"));
        }
        const vkw::Context gpu{options};
        const auto input = vkw::create_buffer(gpu, numbers);
        const auto results = vkw::create_buffer(gpu, input.size);
        const auto uniform = vkw::create_buffer(gpu, 256, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                                VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        vkw::write(uniform, std::vector<std::byte>(uniform.size));
        vkw::write(uniform, weights);
        const auto mixed =
            vkw::create_mixed_set(gpu, {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, whole(input)},
                                        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, whole(results)},
                                        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, whole(uniform)}});
        const auto pipeline = vkw::create_pipeline(gpu, mixed.layout, "std140_array.spv");
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, mixed.set, groups);
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(results));
    });
}
