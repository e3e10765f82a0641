#include "tests/judge/speed.hpp"

#include <numeric>

using namespace judge;

namespace {

Numbers total(const Numbers& numbers) {
    return {std::reduce(numbers.begin(), numbers.end())};
}

void require_few_shared_writes(const std::vector<Job>& jobs, const Job& measured) {
    const Json counts = counts_after(at_each_width(jobs), with_subgroups_of(8, measured));
    require_budget(counts["shared_writes"]["most_in_a_group"],
                   counts["group_size"].get<std::size_t>() / 2 + 2,
                   "writes to shared memory in a workgroup",
                   "Combine the numbers within each subgroup first, and let one lane write.");
    require_shared_out(counts, 16, "Share the numbers out among the workgroup.");
}

void require_of_each_group(const std::function<Numbers(const Numbers&)>& function) {
    // The unit is a power of two, so that a sum is exact in any order.
    const auto job = [&](std::size_t count, int low, int high, double unit = 1) {
        return transform_file(
            judge::apply(random_wholes(count, low, high), [=](double x) { return unit * x; }),
            [&](const Numbers& all) { return by_groups(all, 128, function); });
    };
    const std::vector jobs{job(1061, -999, 999), job(3, 500, 999, 4096),
                           job(131, -999, -5, 1.0 / 1024)};
    require_few_shared_writes(jobs, job(512, -999, 999));
}

} // namespace

TEST_CASE("26_subgroups") {
    const auto job = [](std::size_t count) {
        return transform_file(random_wholes(count, 1, 9), total);
    };
    const std::vector jobs{job(9001), job(1), natively(job(9001))};
    require_few_shared_writes(jobs, job(2048));
}

TEST_CASE("26_count_votes") {
    require_of_each_group([](const Numbers& group) {
        return total(judge::apply(group, [](double x) { return x < 0 ? 1 : 0; }));
    });
}

TEST_CASE("26_thirty_two") {
    require_of_each_group(total);
}

TEST_CASE("26_one_subgroup") {
    require_of_each_group(total);
}

TEST_CASE("26_spread") {
    require_of_each_group([](const Numbers& group) {
        return Numbers{std::ranges::max(group) - std::ranges::min(group)};
    });
}
