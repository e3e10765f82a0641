#include "tests/judge/speed.hpp"

#include <cmath>
#include <optional>

using namespace judge;

namespace {

using Point = std::array<double, 3>;

// In eighths, so that each distance is exact.
Numbers eighths(std::size_t count, int low, int high) {
    return judge::apply(random_wholes(count, low, high), [](double x) { return x / 8; });
}

Job neighbours_in(const Numbers& points, const char* description) {
    const std::size_t count = points.size() / 3;
    Job job{file_of(points), Numbers(count), Numbers(count)};
    for (std::size_t i = 0; i < 3 * count; i += 3) {
        for (std::size_t j = 0; j < 3 * count; j += 3) {
            double square = 0;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                square +=
                    (points[i + axis] - points[j + axis]) * (points[i + axis] - points[j + axis]);
            }
            job.expected[i / 3] += i != j && square <= 1 ? 1 : 0;
        }
    }
    job.input.description = fmt::format("{}, {}", counted(count, "point"), description);
    return job;
}

void require_no_descriptors(const Run& result) {
    for (const Step& dispatch : dispatches_of(result.calls())) {
        require(dispatch.accesses.empty(), "a shader uses a descriptor",
                "It reaches a buffer at {}. Give it that buffer's address.",
                dispatch.accesses.empty() ? "" : dispatch.accesses[0].place);
    }
}

// For points in a cube that reaches so many eighths each way.
std::size_t reads_for_each(std::size_t count, int reach) {
    Job job = neighbours_in(eighths(3 * count, -reach, reach), "spread thinly");
    job.input.is_counted = true;
    const Run result = require_result(job);
    require_no_descriptors(result);
    std::size_t reads = 0;
    for (const Json& counts : result.counts) {
        reads += counts["global_reads"]["total"].get<std::size_t>() +
                 counts["shared_reads"]["total"].get<std::size_t>();
    }
    return reads / count;
}

// Six times the volume between a triangle and a point. Its sign tells the side.
double side_of(const Point& a, const Point& b, const Point& c, const Point& p) {
    double volume = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3;
        const std::size_t k = (i + 2) % 3;
        volume += (p[i] - a[i]) * ((b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]));
    }
    return volume;
}

// The columns of a tetrahedron, by the sides of its faces. Nothing if rounding could decide a voxel.
std::optional<std::array<unsigned, 256>> columns_in(const std::array<Point, 4>& corners) {
    std::array<unsigned, 256> columns{};
    for (unsigned voxel = 0; voxel < 4096; ++voxel) {
        const auto centre_at = [&](unsigned shift) { return (voxel >> shift & 15U) + 0.5; };
        const Point centre{centre_at(0), centre_at(4), centre_at(8)};
        const Point above{centre[0], centre[1], centre[2] + 1};
        bool is_inside = true;
        for (std::size_t i = 0; i < 4; ++i) {
            const auto corner = [&](std::size_t step) { return corners.at((i + step) % 4); };
            const double side = side_of(corner(1), corner(2), corner(3), centre);
            if (std::abs(side) < 0.01 || side_of(corner(0), corner(1), centre, above) == 0 ||
                side_of(corner(0), corner(2), centre, above) == 0) {
                return std::nullopt;
            }
            is_inside &= side * side_of(corner(1), corner(2), corner(3), corner(0)) > 0;
        }
        columns.at(voxel % 256) |= (is_inside ? 1U : 0U) << voxel / 256;
    }
    return columns;
}

// Where two overlap, a line crosses both, and the voxel is outside.
Job tetrahedra(std::size_t count) {
    Numbers triangles;
    std::array<unsigned, 256> all{};
    while (triangles.size() < 36 * count) {
        const Numbers at = eighths(12, -32, 160);
        const std::array<Point, 4> corners{{{at[0], at[1], at[2]},
                                            {at[3], at[4], at[5]},
                                            {at[6], at[7], at[8]},
                                            {at[9], at[10], at[11]}}};
        const auto columns = columns_in(corners);
        if (!columns || std::ranges::count(*columns, 0U) > 220) {
            continue;
        }
        std::ranges::transform(all, *columns, all.begin(), std::bit_xor{});
        for (const std::size_t corner : {0U, 1U, 2U, 1U, 2U, 3U, 2U, 3U, 0U, 3U, 0U, 1U}) {
            triangles.insert(triangles.end(), corners.at(corner).begin(), corners.at(corner).end());
        }
    }
    Job job{file_of(triangles), {all.begin(), all.end()}, Numbers(256)};
    job.input.description = fmt::format("a mesh of {} triangles", 4 * count);
    return job;
}

} // namespace

TEST_CASE("32_device_addresses") {
    Numbers far_apart = eighths(600, -12, 12);
    for (std::size_t i = 0; i < far_apart.size(); ++i) {
        far_apart[i] += static_cast<double>(i / 3 % 4) * 300 - 450;
    }
    require_jobs({neighbours_in(eighths(3 * 129UL, -16, 16), "close together"),
                  neighbours_in(eighths(3 * 3UL, -3, 3), "close together"),
                  neighbours_in({0.5, 0.5, 0.5}, "alone"),
                  neighbours_in(eighths(3 * 200UL, 0, 7), "all in one cell"),
                  neighbours_in(far_apart, "in four clumps far apart")});
    require_empty_result();
    const std::size_t among_many = reads_for_each(1009, 48);
    const char* const advice = "Each point should look only in the cells around its own.";
    require_budget(among_many, 400, "reads for each point", advice);
    // Trying every pair can be made to fit any one budget, by keeping several points in registers.
    const std::size_t among_few = reads_for_each(251, 30);
    require(
        among_many <= 2 * among_few, "right answer, but a point costs more when there are more",
        "Each of 251 points takes {} reads, and each of 1009 takes {}, though they are as thickly "
        "spread. {} The table should grow with their number.",
        among_few, among_many, advice);
}

TEST_CASE("32_get_address") {
    const auto job = [](std::size_t size) {
        return map_file(size, [](double x) { return 2 * x; });
    };
    require_jobs(jobs_of({37, 1, 1000}, job));
}

TEST_CASE("32_one_too_far") {
    require_jobs(jobs_of({37, 1, 64, 1000}, [](std::size_t size) {
        return transform_file(random_numbers(size), [](const Numbers& numbers) {
            Numbers sums = add_next(numbers);
            sums.back() = numbers.back();
            return sums;
        });
    }));
}

TEST_CASE("32_voxelise") {
    require_jobs(jobs_of({1, 2, 17}, tetrahedra));
}
