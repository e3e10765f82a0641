// 17_match_block (fill). The shader's push-constant block is in match_block.comp, and is laid out
// by the rules of std430. Write the C++ struct that matches it, and set its members one by one.
//
//   Try it:   ./workbook run 17_match_block
//   Check it: ./workbook check 17_match_block

#include "common/commands.hpp"
#include "common/numbers.hpp"
#include "common/push_constants.hpp"

#include <cstring>
#include <glm/mat3x3.hpp>
#include <glm/mat3x4.hpp>

namespace {

// SOLUTION
struct Transform {
    float scale;
    alignas(16) glm::vec3 shift;
    uint32_t is_mirrored;           // A shader's bool is four bytes.
    alignas(16) glm::mat3x4 matrix; // Three columns, each padded to four floats.
};
// STARTER
// struct Transform {
//     float scale; // TODO: the other members.
// };
// END

void fill_in(Transform& transform, float scale, glm::vec3 shift, bool is_mirrored,
             const glm::mat3& matrix) {
    transform.scale = scale;
    // SOLUTION
    transform.shift = shift;
    transform.is_mirrored = is_mirrored ? 1 : 0;
    transform.matrix = glm::mat3x4{matrix};
    // STARTER
    // // TODO: the other members.
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Transforms points.",
                           {{"FILE", "Three numbers for each point (default: two points)"},
                            {"K", "The number that the transform is made from (default: 2)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::records_from_file(options, 0, 3, {1, 0, 0, 0, 1, 0});
        const float k = vkw::parse_number(options.text(1, "2"));
        Transform transform{};
        std::memset(static_cast<void*>(&transform), 0xFF,
                    sizeof(transform)); // Padding can be anything.
        fill_in(transform, k, {k + 1, k + 2, k + 3}, k < 0, {1, 2, 3, 4, 5, 6, 7, 8, k});
        const vkw::Context gpu{options};
        const auto buffer = vkw::create_buffer(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {whole(buffer)});
        const auto pipeline =
            vkw::create_pipeline(gpu, layout, "match_block.spv", sizeof(Transform));
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_push(commands, pipeline, transform);
            vkw::record_dispatch(commands, pipeline, set,
                                 vkw::group_count(gpu, numbers.size() / 3, 64));
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(buffer));
    });
}
