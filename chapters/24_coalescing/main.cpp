// Chapter 24: three transposes, which move the same bytes in different orders.

#include "common/launch.hpp"

namespace {

void transpose(const vkw::Options& options) {
    vkw::Race race{options, {1024, 4096, 8192, 16'384}};
    const vkw::Context& gpu = race.gpu;
    const vkw::Matrix matrix = vkw::matrix_or_random(options, race.board.size);
    const auto in = vkw::upload(gpu, matrix.values);
    const auto out = vkw::create_words(gpu, matrix.values.size());

    // [steps]
    constexpr uint32_t side = 32;
    const uint32_t rows = vkw::widest_group(gpu, 256) / side;
    const auto launch = [&](const char* shader, uint32_t padding) {
        return vkw::prepare(gpu, {.shader = shader,
                                  .buffers{vkw::whole(in), vkw::whole(out)},
                                  .constants{side, rows, padding},
                                  .push{matrix.width, matrix.height},
                                  .groups{vkw::divide_up(matrix.height, side),
                                          vkw::divide_up(matrix.width, side), 1}});
    };
    const std::vector<vkw::Step> steps{{"naive", {launch("naive.spv", 0)}},
                                       {"tiled", {launch("tiled.spv", 0)}},
                                       {"padded", {launch("tiled.spv", 1)}}};
    // [steps]

    std::vector<float> turned;
    race.run(steps, out, {.bytes = 2 * static_cast<double>(in.size)}, [&] {
        turned = vkw::download<float>(gpu, out);
        return vkw::is_transpose(matrix.values, matrix.width, turned);
    });
    if (race.has_file) {
        vkw::print_numbers("out:", turned);
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::timed_usage(
        "Transposes a matrix.", {{"FILE", "Its numbers, row by row (default: a random square)"},
                                 {"WIDTH", "How many are in a row"}});
    return vkw::run(argc, argv, usage, transpose);
}
