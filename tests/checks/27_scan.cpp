#include "tests/judge/speed.hpp"

#include <cmath>
#include <numeric>

using namespace judge;

namespace {

Job of_wholes(std::size_t count, const std::function<Numbers(const Numbers&)>& function) {
    return transform_file(random_wholes(count, 1, 9), function);
}

Numbers running_totals(Numbers numbers) {
    std::partial_sum(numbers.begin(), numbers.end(), numbers.begin());
    return numbers;
}

} // namespace

TEST_CASE("27_scan") {
    setup().settings.seconds = 60;
    require_jobs(at_each_width({of_wholes(17'001, running_totals)}));
    require_jobs({of_wholes(37, running_totals), of_wholes(1, running_totals),
                  natively(of_wholes(70'001, running_totals))});
    const Json counts = last_counts(of_wholes(32'768, running_totals));
    require(counts["global_reads"]["total"] >= 8192 && counts["global_writes"]["total"] >= 8192 &&
                counts["global_writes"]["most_in_a_group"] <= 8200 &&
                counts["shared_reads"]["total"] > 0,
            "the scan is not made in one pass",
            "The last dispatch should scan all the numbers by itself, through shared memory, in "
            "tiles of 8,192 at most.");
}

TEST_CASE("27_group_scan") {
    const auto job = [](std::size_t count) {
        return of_wholes(count, [](const Numbers& all) {
            return by_groups(all, 128, [](Numbers group) {
                std::exclusive_scan(group.begin(), group.end(), group.begin(), 0.0);
                return group;
            });
        });
    };
    const auto jobs = at_each_width(jobs_of({300, 1}, job));
    const Json counts = counts_after(jobs, with_subgroups_of(8, job(512)));
    require_budget(counts["shared_writes"]["most_in_a_group"], 66,
                   "writes to shared memory in a workgroup",
                   "Scan within each subgroup, and share only the subgroups' totals.");
    require_budget(counts["global_reads"]["total"], 512, "reads", "Read each number once.");
    require_shared_out(counts, 16, "Each should bring its own number to the scan.");
}

TEST_CASE("27_flag_first") {
    const auto job = [](std::size_t count) {
        return of_wholes(count,
                         [](const Numbers& all) { return Numbers{running_totals(all).back()}; });
    };
    const auto jobs = jobs_of({300, 1, 4099}, job);
    const std::size_t reads =
        counts_after(jobs, job(4096))["global_reads"]["most_in_an_invocation"];
    require_budget(reads, 140, "reads by one invocation",
                   "The last workgroup should add up the others' sums.");
    require(reads >= 64 + 63, "right answer, but the last workgroup does not add up the sums",
            "It should read its own 64 numbers and the sums of the 63 other workgroups, and no "
            "invocation makes more than {} reads. Keep the design, and make those sums safe to "
            "read.",
            reads);
}

TEST_CASE("27_compact") {
    const auto odd_ones = [](Numbers numbers) {
        std::erase_if(numbers, [](double x) { return std::fmod(x, 2) == 0; });
        return numbers;
    };
    const auto job = [&](std::size_t count) {
        return transform_file(random_wholes(count, 0, 9999), odd_ones);
    };
    auto jobs = at_each_width({job(515), transform_file(Numbers(129, 7), odd_ones)});
    jobs.push_back(with_subgroups_of(8, transform_file({4}, odd_ones)));
    jobs.push_back(with_subgroups_of(8, job(4201))); // More than the promised shared memory holds.
    const Json counts = counts_after(jobs, with_subgroups_of(8, job(1024)));
    constexpr const char* advice = "All 128 should work on each stretch together.";
    require_shared_out(counts, 16, advice);
    require_budget(counts["global_writes"]["most_in_an_invocation"], 32, "writes by one invocation",
                   advice);
}
