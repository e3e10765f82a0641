// Chapter 13: have every invocation of a two-dimensional dispatch say who it is.

#include "common/commands.hpp"
#include "common/push_constants.hpp"
#include "common/staging.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace {

constexpr uint32_t group_width = 8; // The shader's local_size_x and local_size_y.
constexpr uint32_t group_height = 8;

struct Grid {
    uint32_t width;
    uint32_t height;
};

// The shader's struct. A cell that no invocation reaches keeps these values.
struct Ids {
    uint32_t global_x = UINT32_MAX;
    uint32_t global_y = UINT32_MAX;
    uint32_t group_x{}, group_y{}, local_x{}, local_y{}, groups_x{}, groups_y{}, index{};
};

// [groups]
uint32_t groups_along(const vkw::Context& gpu, std::size_t axis, uint32_t cells, uint32_t size) {
    const uint32_t groups = cells / size + (cells % size != 0 ? 1 : 0);
    const uint32_t limit = gpu.properties.limits.maxComputeWorkGroupCount[axis];
    if (groups > limit) {
        throw vkw::Error{fmt::format("{} cells along {} need {} workgroups, and {} allows {} "
                                     "(maxComputeWorkGroupCount). Give at most {}.",
                                     cells, "xyz"[axis], groups, gpu.properties.deviceName, limit,
                                     uint64_t{limit} * size)};
    }
    return groups;
}
// [groups]

std::vector<Ids> unreached_cells(Grid grid) {
    constexpr uint64_t most_cells =
        (uint64_t{1} << 27) / sizeof(Ids); // Every device takes 128 MiB.
    const uint64_t cells = uint64_t{grid.width} * grid.height;
    if (cells > most_cells) {
        throw vkw::Error{fmt::format("{} cells are too many: the IDs of only {} are sure to fit "
                                     "one buffer (maxStorageBufferRange).",
                                     cells, most_cells)};
    }
    return std::vector<Ids>(cells);
}

// [dispatch]
std::vector<Ids> gather_ids(const vkw::Context& gpu, Grid grid) {
    const uint32_t across = groups_along(gpu, 0, grid.width, group_width);
    const uint32_t down = groups_along(gpu, 1, grid.height, group_height);
    const auto cells = vkw::upload(gpu, unreached_cells(grid));
    const auto layout = vkw::create_set_layout(gpu, 1);
    const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(cells)});
    const auto pipeline = vkw::create_pipeline(gpu, layout, "report.spv", sizeof(Grid));
    const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                                &set.handle, 0, nullptr);
        vkw::record_push(commands, pipeline, grid);
        vkCmdDispatch(commands, across, down, 1);
    });
    vkw::submit_and_wait(gpu, recording);
    return vkw::download<Ids>(gpu, cells);
}
// [dispatch]

// One ID for each cell of the top left corner, with gaps between the workgroups.
template <typename Describe>
void draw(const char* title, const std::vector<Ids>& cells, Grid grid, uint32_t rows,
          Describe describe) {
    fmt::print("{}\n", title);
    for (std::size_t y = 0; y < std::min(grid.height, rows); ++y) {
        std::string line = y == group_height ? "\n" : "";
        for (std::size_t x = 0; x < std::min(grid.width, 12U); ++x) {
            line += fmt::format("{:>{}}", describe(cells[y * grid.width + x]),
                                x == group_width ? 8 : 5);
        }
        fmt::print("{}\n", line);
    }
}

void draw_ids(const std::vector<Ids>& cells, Grid grid) {
    const auto pair = [](uint32_t x, uint32_t y) { return fmt::format("{},{}", x, y); };
    draw("gl_GlobalInvocationID", cells, grid, 2,
         [&](const Ids& ids) { return pair(ids.global_x, ids.global_y); });
    draw("gl_WorkGroupID", cells, grid, 2,
         [&](const Ids& ids) { return pair(ids.group_x, ids.group_y); });
    draw("gl_LocalInvocationID", cells, grid, 2,
         [&](const Ids& ids) { return pair(ids.local_x, ids.local_y); });
    draw("gl_LocalInvocationIndex", cells, grid, 10, [](const Ids& ids) { return ids.index; });
    fmt::print("gl_NumWorkGroups\n  {} everywhere\n", pair(cells[0].groups_x, cells[0].groups_y));
}

std::size_t count_covered(const std::vector<Ids>& cells, Grid grid) {
    std::size_t covered = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        covered +=
            cells[i].global_x == i % grid.width && cells[i].global_y == i / grid.width ? 1U : 0U;
    }
    return covered;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Covers a grid with workgroups of 8 by 8, and draws their IDs.",
                           {{"WIDTH", "Cells across (default: 512)"},
                            {"HEIGHT", "Cells down (default: 512)"},
                            {"X", "The column of the cell to report (default: the last)"},
                            {"Y", "Its row (default: the last)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const Grid grid{options.count(0, 512), options.count(1, 512)};
        const std::size_t x = options.whole(2, grid.width - 1, 0, grid.width - 1);
        const std::size_t y = options.whole(3, grid.height - 1, 0, grid.height - 1);
        const vkw::Context gpu{options};
        const auto cells = gather_ids(gpu, grid);
        draw_ids(cells, grid);
        fmt::print("\ncovered: {}\n", count_covered(cells, grid));
        const Ids& ids = cells[y * grid.width + x];
        fmt::print("out: {} {}  {} {}  {} {}  {} {}  {}\n", ids.global_x, ids.global_y, ids.group_x,
                   ids.group_y, ids.local_x, ids.local_y, ids.groups_x, ids.groups_y, ids.index);
    });
}
