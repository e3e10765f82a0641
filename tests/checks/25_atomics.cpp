#include "tests/judge/speed.hpp"

#include <cmath>

using namespace judge;

namespace {

Job histogram(const Numbers& values, std::size_t bins) {
    Job job{file_of(values), Numbers(bins), Numbers(bins)};
    for (const double value : values) {
        ++job.expected[static_cast<std::size_t>(value)];
    }
    return job;
}

void require_histogram(int bins, std::size_t large) {
    const auto job = [&](std::size_t count) {
        return histogram(random_wholes(count, 0, bins - 1), static_cast<std::size_t>(bins));
    };
    auto jobs = jobs_of({37, 1, 16, large + 3}, job);
    jobs.push_back(histogram(Numbers(515, bins - 1), static_cast<std::size_t>(bins)));
    const Json counts = counts_after(jobs, job(large));
    require_budget(counts["global_writes"]["total"], large / 4, "writes to a buffer",
                   "Count in shared memory first, and add each bin once.");
    require_shared_out(counts, large / 16);
}

} // namespace

TEST_CASE("25_atomics") {
    require_histogram(256, 16'384);
    require_result(natively(histogram(random_wholes(20'011, 0, 255), 256)));
}

TEST_CASE("25_largest") {
    const auto job = [](std::size_t count) {
        return transform_file(random_wholes(count, 1, 99'999), [](const Numbers& numbers) {
            return Numbers{std::ranges::max(numbers)};
        });
    };
    Numbers falling = counting(700);
    std::ranges::reverse(falling);
    auto jobs = jobs_of({37, 1, 128, 2049}, job);
    jobs.push_back({file_of(falling), {700}});
    jobs.push_back({file_of(counting(700)), {700}});
    const Json counts = counts_after(jobs, job(1024));
    require_budget(counts["global_writes"]["total"], 8, "writes to a buffer",
                   "One invocation should speak for each workgroup.");
    require_shared_out(counts, 16);
}

TEST_CASE("25_plus_equals") {
    require_histogram(16, 2048);
}

TEST_CASE("25_reset_inside") {
    const auto jobs = jobs_of({515, 1, 2049}, [](std::size_t count) {
        return transform_file(random_wholes(count, 0, 300), [](const Numbers& numbers) {
            const auto above = std::ranges::count_if(numbers, [](double x) { return x > 100; });
            return Numbers{static_cast<double>(above)};
        });
    });
    const Job measured = to_be_counted(jobs[0]);
    require_jobs(jobs);
    const Run result = require_result(measured);
    for (const Json& counts : result.counts) {
        require_shared_out(counts, 16);
    }
}

TEST_CASE("25_keep_odd") {
    const auto odd_ones = [](Numbers numbers) {
        std::erase_if(numbers, [](double x) { return std::fmod(x, 2) == 0; });
        std::ranges::sort(numbers);
        return numbers;
    };
    auto jobs = jobs_of({515, 37, 2049}, [&](std::size_t count) {
        return transform_file(random_wholes(count, 0, 9999), odd_ones);
    });
    jobs.push_back(transform_file(Numbers(129, 7), odd_ones));
    jobs.push_back(transform_file({4}, odd_ones));
    require_shared_out(counts_after(jobs, jobs[2]), 8, "Each should look at its own number alone.");
}
