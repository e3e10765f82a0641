#include "tests/judge/speed.hpp"

#include <numeric>

using namespace judge;

namespace {

Job transposing(std::size_t width, std::size_t height) {
    const auto turn = [=](const Numbers& matrix) {
        Numbers turned(matrix.size());
        for (std::size_t i = 0; i < matrix.size(); ++i) {
            turned[i % width * height + i / width] = matrix[i];
        }
        return turned;
    };
    return transform_file(random_numbers(width * height), turn, {std::to_string(width)});
}

// The right result for each of `jobs`, and for `measured` within the budget too.
void require_traffic(const std::vector<Job>& jobs, const Job& measured, std::size_t transactions) {
    const Json counts = counts_after(jobs, measured);
    require_budget(counts["transactions"], transactions, "transactions",
                   "Neighbouring invocations should touch neighbouring numbers of a buffer, when "
                   "they read and when they write.");
    require_budget(counts["bank_conflicts"], 0, "bank conflicts",
                   "Words of shared memory that are a multiple of 32 apart are in one bank.");
}

void require_transpose() {
    const std::vector jobs{transposing(10, 4), transposing(1, 1), transposing(1, 37),
                           transposing(33, 31), transposing(67, 130)};
    require_traffic(jobs, transposing(64, 64), 256);
}

} // namespace

TEST_CASE("24_coalescing") {
    require_transpose();
    require_result(natively(transposing(67, 130)));
}

TEST_CASE("24_tile") {
    require_transpose();
}

TEST_CASE("24_strided") {
    const auto job = [](std::size_t count) {
        return map_file(count, [](double x) { return 2 * x; });
    };
    const auto jobs = jobs_of({37, 1, 513, 2049}, job);
    require_traffic(jobs, job(2048), 128);
}

TEST_CASE("24_bank_conflicts") {
    const auto job = [](std::size_t rows) {
        return transform_file(random_wholes(32 * rows, -999, 999), [](const Numbers& numbers) {
            return by_groups(numbers, 32, [](const Numbers& row) {
                return Numbers{std::reduce(row.begin(), row.end())};
            });
        });
    };
    const auto jobs = jobs_of({37, 1, 64}, job);
    require_traffic(jobs, job(64), 66);
}

TEST_CASE("24_planes") {
    const auto job = [](std::size_t points) {
        Job planes = transposing(3, points);
        planes.input.arguments.pop_back();
        planes.input.description = counted(points, "point");
        return planes;
    };
    const auto jobs = jobs_of({37, 1, 65, 301}, job);
    require_traffic(jobs, job(256), 48);
}
