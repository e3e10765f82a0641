// 32_voxelise: the frame. It is complete; the task is in voxelise.comp.

#include "common/addresses.hpp"
#include "common/launch.hpp"

#include <fmt/format.h>

#include <map>

namespace {

std::vector<float> octahedron() {
    std::vector<float> corners;
    for (const float x : {0.25F, 15.5F}) {
        for (const float y : {0.5F, 15.25F}) {
            for (const float z : {0.0F, 16.0F}) {
                corners.insert(corners.end(), {x, 8.125F, 8, 7.75F, y, 8, 7.75F, 8.125F, z});
            }
        }
    }
    return corners;
}

void show_slices(const std::vector<uint32_t>& columns) {
    for (uint32_t y = 0; y < 16; ++y) {
        for (const uint32_t z : {2U, 5U, 8U, 11U}) {
            for (uint32_t x = 0; x < 16; ++x) {
                fmt::print("{}", (columns[16 * y + x] >> z & 1U) != 0 ? '#' : '.');
            }
            fmt::print("{}", z == 11 ? "\n" : "  ");
        }
    }
}

void voxelise(const vkw::Options& options) {
    const auto given = vkw::records_from_file(options, 0, 9, octahedron());
    const auto count = static_cast<uint32_t>(given.size() / 9);
    std::vector<std::array<float, 4>> points;
    std::vector<uint32_t> indices;
    std::map<std::array<float, 4>, std::size_t> known;
    for (std::size_t i = 0; i < given.size(); i += 3) {
        const auto [at, is_new] =
            known.try_emplace({given[i], given[i + 1], given[i + 2], 1}, points.size());
        if (is_new) {
            points.push_back(at->first);
        }
        indices.push_back(static_cast<uint32_t>(at->second));
    }
    const vkw::Context gpu = vkw::context_with_addresses(options);
    const auto vertices = vkw::upload_addressed(gpu, points);
    const auto corners = vkw::upload_addressed(gpu, indices);
    const auto mesh = vkw::upload_addressed(gpu, vkw::pointers_to({&vertices, &corners}, {count}));
    const auto grid = vkw::upload_addressed(gpu, std::vector<uint32_t>(256));
    const vkw::Recorder fill = vkw::prepare(gpu, {.shader = "voxelise.spv",
                                                  .push = vkw::pointers_to({&mesh, &grid}),
                                                  .groups{vkw::group_count(gpu, count, 64), 1, 1}});
    vkw::submit_and_wait(gpu, vkw::record_commands(gpu, fill));
    const auto columns = vkw::download<uint32_t>(gpu, grid);
    if (options.arguments.empty()) {
        show_slices(columns);
    } else {
        vkw::print_wholes("out:", columns);
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Fills a mesh with voxels.",
                           {{"FILE", "Nine numbers for each triangle (default: an octahedron)"}}};
    return vkw::run(argc, argv, usage, voxelise);
}
