#include "tests/judge/judge.hpp"

#include <numeric>

using namespace judge;

namespace {

using Transform = std::function<Numbers(const Numbers&)>;

// Applies `function` to each workgroup's numbers, and joins the results.
Transform in_each_group(const Transform& function) {
    return [function](const Numbers& numbers) {
        Numbers all;
        for (auto start = numbers.begin(); start != numbers.end();) {
            const auto end = start + std::min<std::ptrdiff_t>(64, numbers.end() - start);
            std::ranges::copy(function({start, end}), std::back_inserter(all));
            start = end;
        }
        return all;
    };
}

using MakeJob = std::function<Job(std::size_t)>;

MakeJob jobs_of(const Transform& transform) {
    return [=](std::size_t size) { return transform_file(random_numbers(size), transform); };
}

// The right results, with at most so many reads of buffers for every 64 numbers. Returns the counts
// of each dispatch, for a size at which no invocation is spare.
std::vector<Json> require_within_budget(const MakeJob& make_job, std::size_t budget,
                                        std::size_t groups = 4) {
    const Job full_groups = to_be_counted(make_job(64 * groups));
    require_computation(make_job, {}, {make_job(130)});
    std::vector<Json> dispatches = require_result(full_groups).counts;
    for (const Json& counts : dispatches) {
        require_budget(counts["global_reads"]["total"], budget * groups, "reads",
                       "Load each number once, and take it from shared memory after that.");
        require(counts["global_writes"]["total"] == 0 || counts["shared_reads"]["total"] > 0,
                "the shader does not use shared memory",
                "The task is to pass values between invocations through a `shared` array.");
    }
    return dispatches;
}

// Moving numbers takes one read each with or without a tile, so a budget alone would not do.
void require_own_elements(const Transform& transform) {
    for (const Json& counts : require_within_budget(jobs_of(transform), 64)) {
        require(counts.contains("accesses"), "far too many accesses",
                "Each invocation should write one slot of the tile, and read one.");
        for (const Json& access : counts["accesses"]) {
            const std::size_t invocation = access["invocation"];
            require(access["binding"].is_null() || access["offset"] == 4 * invocation,
                    "a number goes round the tile",
                    "Invocation {} {} `{}`. It may touch only its own element of each buffer.",
                    invocation, access["writes"] ? "writes" : "reads",
                    access["element"].get<std::string>());
        }
    }
}

Numbers average_with_left(const Numbers& numbers) {
    Numbers averages = numbers;
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        averages[i] = (numbers[i - 1] + numbers[i]) / 2;
    }
    return averages;
}

} // namespace

TEST_CASE("14_shared_memory") {
    const Transform within_groups = in_each_group(average_with_left);
    const MakeJob within = [&](std::size_t size) {
        Job job = transform_file(random_numbers(size), within_groups);
        job.label = "within:";
        return job;
    };
    require_computation(within);
    require_within_budget(jobs_of(average_with_left), 80, 64); // A spare workgroup is allowed.
}

TEST_CASE("14_left_neighbour") {
    require_within_budget(jobs_of(in_each_group(average_with_left)), 64);
}

TEST_CASE("14_early_return") {
    require_own_elements(in_each_group([](const Numbers& group) {
        return judge::apply(group, [&](double x) { return x - group[0]; });
    }));
}

TEST_CASE("14_reverse") {
    require_own_elements(
        in_each_group([](const Numbers& group) { return Numbers(group.rbegin(), group.rend()); }));
}

TEST_CASE("14_right_neighbour") {
    require_own_elements(in_each_group([](const Numbers& group) {
        Numbers moved(group.begin() + 1, group.end());
        moved.push_back(0);
        return moved;
    }));
}

TEST_CASE("14_second_barrier") {
    require_own_elements(in_each_group([](const Numbers& group) {
        Numbers ring = group;
        ring.resize(64);
        for (int pass = 0; pass < 4; ++pass) {
            const Numbers old = ring;
            for (std::size_t i = 0; i < 64; ++i) {
                ring[i] = (old[(i + 63) % 64] + old[(i + 1) % 64]) / 2;
            }
        }
        ring.resize(group.size());
        return ring;
    }));
}

TEST_CASE("14_unwritten_tile") {
    const Transform divide = in_each_group([](const Numbers& group) {
        const double smallest = std::ranges::min(group);
        return judge::apply(group, [&](double x) { return x / smallest; });
    });
    const MakeJob positive = [&](std::size_t size) {
        // Rising, so that a number from an earlier workgroup is too small to pad with.
        // And fewer than usual, since each may be read 64 times.
        Numbers numbers = judge::apply(random_numbers(std::min<std::size_t>(size, 16'381)),
                                       [](double x) { return std::abs(x); });
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const std::size_t group = i / 64;
            numbers[i] += 1000.0 * static_cast<double>(group);
        }
        return transform_file(numbers, divide);
    };
    require_within_budget(positive, 192);
}

TEST_CASE("14_two_halos") {
    const Transform add_neighbours = [](const Numbers& numbers) {
        Numbers sums = numbers;
        for (std::size_t i = 1; i < numbers.size(); ++i) {
            sums[i] += numbers[i - 1];
            sums[i - 1] += numbers[i];
        }
        sums.front() += 100;
        sums.back() += 100;
        return sums;
    };
    require_within_budget(jobs_of(add_neighbours), 66);
}

TEST_CASE("14_tree_sum") {
    const Transform sum = in_each_group([](const Numbers& group) {
        return Numbers{std::accumulate(group.begin(), group.end(), 0.0)};
    });
    for (const Json& counts : require_within_budget(jobs_of(sum), 64)) {
        const std::size_t most =
            counts["global_reads"]["most_in_an_invocation"].get<std::size_t>() +
            counts["shared_reads"]["most_in_an_invocation"].get<std::size_t>();
        require(most <= 16, "one invocation does too much of the sum",
                "It makes {} reads, and the budget is 16. In a tree, the busiest reads two numbers "
                "in each of six rounds, while the others add up the rest beside it.",
                most);
    }
}
