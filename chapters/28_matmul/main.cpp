// Chapter 28: four products of matrices, each of which reads less for the same arithmetic.

#include "common/launch.hpp"

namespace {

// [blocking]
// A workgroup of 16 by `down` invocations, each of which makes `own_rows` by 8 elements of C.
struct Blocking {
    uint32_t down = 0;
    uint32_t own_rows = 0;

    [[nodiscard]] uint32_t rows() const { return down * own_rows; }
};
constexpr uint32_t columns = 128;
constexpr uint32_t depth = 8;

Blocking choose_blocking(const vkw::Context& gpu) {
    const bool is_roomy = vkw::widest_group(gpu, 256) == 256 &&
                          gpu.properties.limits.maxComputeSharedMemorySize >= 32'768;
    return is_roomy ? Blocking{16, 16} : Blocking{8, 8};
}
// [blocking]

void multiply(const vkw::Options& options) {
    vkw::Race race{options, {256, 1024, 4096, 16'384}};
    const vkw::Context& gpu = race.gpu;
    const auto matrices = vkw::factors(options, race.board.size);
    const vkw::Matrix& a = matrices[0];
    const vkw::Matrix& b = matrices[1];
    const vkw::ProductSize size{a.height, b.width, a.width};

    // [padding]
    const Blocking blocking = choose_blocking(gpu);
    const VkExtent3D blocks{vkw::divide_up(size.n, columns),
                            vkw::divide_up(size.m, blocking.rows()), 1};
    const vkw::ProductSize room{blocks.height * blocking.rows(), blocks.width * columns,
                                vkw::divide_up(size.k, depth) * depth};
    const auto left = vkw::upload(gpu, vkw::resized(a, room.k, room.m).values);
    const auto right = vkw::upload(gpu, vkw::resized(b, room.n, room.k).values);
    const auto out = vkw::create_words(gpu, std::size_t{room.m} * room.n);
    // [padding]

    const auto launch = [&](const char* shader, std::vector<uint32_t> constants,
                            VkExtent3D groups) {
        return vkw::prepare(gpu, {.shader = shader,
                                  .buffers{vkw::whole(left), vkw::whole(right), vkw::whole(out)},
                                  .constants = std::move(constants),
                                  .push{size.m, size.n, size.k, room.k, room.n},
                                  .groups = groups});
    };
    const uint32_t side = vkw::widest_group(gpu, 256) == 256 ? 16 : 8;
    const VkExtent3D squares{vkw::divide_up(size.n, side), vkw::divide_up(size.m, side), 1};
    const std::vector<vkw::Step> steps{
        {"naive", {launch("naive.spv", {side, side}, squares)}},
        {"shared tiles", {launch("shared_tiles.spv", {side, side}, squares)}},
        {"register tiles",
         {launch("blocks.spv", {16, blocking.down, blocking.own_rows, VK_FALSE}, blocks)}},
        {"double buffering",
         {launch("blocks.spv", {16, blocking.down, blocking.own_rows, VK_TRUE}, blocks)}}};

    vkw::Matrix c;
    race.run(steps, out, {.operations = 2.0 * size.m * size.n * size.k}, [&] {
        c = vkw::resized({room.n, room.m, vkw::download<float>(gpu, out)}, size.n, size.m);
        return vkw::is_product(a.values, b.values, c.values, size);
    });
    if (race.has_file) {
        vkw::print_numbers("out:", c.values);
    }
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(argc, argv,
                    vkw::timed_usage("Multiplies two matrices.", vkw::arguments_for_factors()),
                    multiply);
}
