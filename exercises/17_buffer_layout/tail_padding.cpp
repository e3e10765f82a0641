// 17_tail_padding (fix). The shader works out each ball's momentum along x. Every member of the
// C++ struct is at the offset that the shader expects. Still, only the first result is right. Make
// the two agree. Either can change, and you will learn most by changing the C++.
//
//   Try it:   ./workbook run 17_tail_padding
//   Check it: ./workbook check 17_tail_padding

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <glm/vec2.hpp>

namespace {

struct Ball {
    glm::vec2 velocity;
    float mass;
};

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prints mass times x velocity for each ball.",
                           {{"FILE", "Two velocities and a mass for each ball (default: three)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::records_from_file(options, 0, 3, {1, 0, 10, 2, 0, 10, 3, 0, 10});
        std::vector<Ball> balls(numbers.size() / 3);
        for (std::size_t i = 0; i < balls.size(); ++i) {
            balls[i].velocity = {numbers[3 * i], numbers[3 * i + 1]};
            balls[i].mass = numbers[3 * i + 2];
        }
        const vkw::Context gpu{options};
        const auto input = vkw::create_buffer(gpu, balls);
        const auto results = vkw::create_buffer(gpu, std::vector<float>(balls.size()));
        const auto layout = vkw::create_set_layout(gpu, 2);
        const auto set = vkw::create_descriptor_set(gpu, layout, {whole(input), whole(results)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "tail_padding.spv");
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, balls.size(), 64));
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(results));
    });
}
