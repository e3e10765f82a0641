// 17_vec3_stride (fix). The shader works out x + 2y + 3z for each point. The first result is
// right, and the rest drift. Make the two agree. Either can change, and you will learn most by
// changing the C++.
//
//   Try it:   ./workbook run 17_vec3_stride
//   Check it: ./workbook check 17_vec3_stride

#include "common/commands.hpp"
#include "common/numbers.hpp"

#include <glm/vec3.hpp>

namespace {

struct Point {
    // SOLUTION
    alignas(16) glm::vec3 position;
    // STARTER
    // glm::vec3 position;
    // END
};

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prints x + 2y + 3z for each point.",
                           {{"FILE", "Three numbers for each point (default: three points)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::records_from_file(options, 0, 3, {1, 1, 1, 2, 2, 2, 3, 3, 3});
        std::vector<Point> points(numbers.size() / 3);
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i].position = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
        }
        const vkw::Context gpu{options};
        const auto input = vkw::create_buffer(gpu, points);
        const auto results = vkw::create_buffer(gpu, std::vector<float>(points.size()));
        const auto layout = vkw::create_set_layout(gpu, 2);
        const auto set = vkw::create_descriptor_set(gpu, layout, {whole(input), whole(results)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "vec3_stride.spv");
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, set, vkw::group_count(gpu, points.size(), 64));
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(results));
    });
}
