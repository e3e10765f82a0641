#include "tests/judge/judge.hpp"

#include <cmath>

using namespace judge;

namespace {

Numbers add_next_twice(const Numbers& numbers) {
    return add_next(add_next(numbers));
}

Job two_passes(std::size_t size) {
    return transform_file(random_numbers(size), add_next_twice);
}

// A wait between submissions orders them too, and would leave nothing for a barrier to do.
std::vector<Step> require_one_batch(const Run& run, std::size_t dispatches) {
    const Timeline batches = batches_of(run.calls());
    require(batches.size() == 1 && batches[0].dispatches == dispatches,
            "the dispatches are not all in one submission",
            "There should be one submission with {} in it. There were {}, and the first had {}.",
            dispatches, batches.size(), batches[0].dispatches);
    return batches[0].steps;
}

// The barriers that lie between two dispatches, in one list for each such gap.
std::vector<std::vector<Json>> barriers_between_dispatches(const std::vector<Step>& steps) {
    std::vector<std::vector<Json>> gaps;
    for (const Step& step : steps) {
        if (step.is_dispatch()) {
            gaps.emplace_back();
        } else if (!gaps.empty() && step.command["call"] == "vkCmdPipelineBarrier") {
            gaps.back().push_back(step.command);
        }
    }
    gaps.pop_back();
    return gaps;
}

void require_two_passes() {
    require_computation(two_passes, [](const Run& run, const Job&) { require_one_batch(run, 2); });
}

Numbers seven_passes(const Numbers& x) {
    const auto f = [](Numbers a, const Numbers& b) {
        for (std::size_t i = 0; i < a.size(); ++i) {
            a[i] += b[(i + 1) % b.size()];
        }
        return a;
    };
    const Numbers y(x.rbegin(), x.rend());
    const Numbers p = f(x, x);
    const Numbers r = f(y, y);
    return f(f(f(p, x), f(r, p)), f(y, r));
}

} // namespace

TEST_CASE("09_barriers") {
    const auto make_job = [](std::size_t size) {
        const Numbers numbers = random_numbers(size, 99);
        const Numbers squares = judge::apply(numbers, [](double x) { return x * x; });
        return Job{file_of(numbers), add_next(squares), numbers, squares};
    };
    require_computation(make_job, [](const Run& run, const Job&) {
        bool is_chained = false;
        for (const Submission& batch : batches_of(run.calls())) {
            for (auto later = batch.steps.begin(); later != batch.steps.end(); ++later) {
                is_chained |= std::any_of(batch.steps.begin(), later, [&](const Step& earlier) {
                    return earlier.is_dispatch() && later->is_dispatch() &&
                           later->reads_from(earlier);
                });
            }
        }
        require(is_chained, "no dispatch reads what another wrote",
                "The contract asks for two dispatches in one submission: the first writes the "
                "squares to a buffer, and the second reads them from it.");
    });
}

TEST_CASE("09_one_buffer") {
    require_computation(two_passes, [](const Run& run, const Job&) {
        const auto gaps = barriers_between_dispatches(require_one_batch(run, 2));
        for (const Json& barrier : gaps[0]) {
            require(barrier["covers_all_memory"] == false, "the barrier covers all memory",
                    "That is safe. This exercise asks for a barrier that names `middle` alone.");
        }
    });
}

TEST_CASE("09_execution_only") {
    require_two_passes();
}

TEST_CASE("09_wrong_way_round") {
    require_two_passes();
}

TEST_CASE("09_in_place") {
    int times = 0;
    const auto make_job = [&](std::size_t size) {
        times = random_between(3, 6);
        return map_file(size, [&](double x) { return (x + 1) * std::exp2(times) - 1; },
                        {std::to_string(times)});
    };
    require_computation(make_job, [&](const Run& run, const Job&) {
        require_one_batch(run, static_cast<std::size_t>(times));
    });
}

TEST_CASE("09_overwritten") {
    require_computation(two_passes, [](const Run& run, const Job& job) {
        require_one_batch(run, 4);
        require_numbers(run, "reversed:", add_next_twice({job.before.rbegin(), job.before.rend()}));
        require(run.calls("vkCreateBuffer").size() == 3, "there is more than one scratch buffer",
                "A second one removes the hazard, at the price of memory. This exercise asks for a "
                "barrier instead.");
    });
}

TEST_CASE("09_fewest") {
    const auto make_job = [](std::size_t size) {
        return transform_file(random_numbers(size), seven_passes);
    };
    require_computation(make_job, [](const Run& run, const Job&) {
        const auto gaps = barriers_between_dispatches(require_one_batch(run, 7));
        const auto stops =
            std::ranges::count_if(gaps, [](const auto& gap) { return !gap.empty(); });
        require(stops <= 3, "right, with more barriers than are needed",
                "The GPU stops for a barrier {} times between the passes, and fewer will do. Which "
                "passes do not depend on each other, and could run side by side?",
                stops);
    });
}
