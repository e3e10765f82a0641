#include "tests/judge/judge.hpp"

#include <numeric>
#include <regex>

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

// This reads the shader's text, so it cannot tell whether every invocation reaches the barrier.
void require_tile_and_barrier(const Run& run) {
    for (const Step& dispatch : dispatches_of(run.calls())) {
        const std::string& steps = dispatch.shader->shared_steps;
        const bool writes = std::ranges::any_of(dispatch.accesses, &Access::is_write);
        if (!writes) {
            continue; // It has no effect, and its output will say so.
        }
        require(contains(steps, "w") && contains(steps, "r"),
                "the shader does not use shared memory",
                "The task is to pass values between invocations through a `shared` array. This "
                "shader never {} one.",
                contains(steps, "w") ? "reads" : "writes");
        require(std::regex_search(steps, std::regex{"w.*b.*r|r.*b.*w.*b"}),
                "no barrier() separates the shared writes from the reads",
                "Nothing makes an invocation that reads the tile wait for the one that writes it. "
                "If the numbers come out right, this driver happened to run them in a kind order. "
                "Call barrier() between the two. The memoryBarrier functions make nobody wait.");
    }
}

// With four lanes, lavapipe runs fewer invocations in step, and so hides fewer races.
Job on_narrow_lanes(Job job) {
    job.input.environment["LP_NATIVE_VECTOR_WIDTH"] = "128";
    return job;
}

void require_shared(const std::function<Job(std::size_t)>& make_job,
                    const std::function<void(const Run&, const Job&)>& more = {}) {
    const auto narrow = [&](std::size_t size) { return on_narrow_lanes(make_job(size)); };
    // First, since it gives the cause of numbers that may or may not be wrong.
    if (const Run first = run(narrow(65).input); setup().has_inspector) {
        require_tile_and_barrier(first);
    }
    require_result(narrow(130));
    require_computation(narrow, more);
}

void require_shared(const Transform& transform) {
    require_shared(
        [&](std::size_t size) { return transform_file(random_numbers(size), transform); });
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
    const auto make_job = [](std::size_t size) {
        return transform_file(random_numbers(size), average_with_left);
    };
    require_shared(make_job, [&](const Run& run, const Job& job) {
        require_numbers(run, "within:", within_groups(job.before), job.before);
    });
    Job within = transform_file(random_numbers(130), within_groups);
    within.label = "within:";
    require_gpu_did_the_work(within);
}

TEST_CASE("14_reverse") {
    require_shared(
        in_each_group([](const Numbers& group) { return Numbers(group.rbegin(), group.rend()); }));
}

TEST_CASE("14_right_neighbour") {
    require_shared(in_each_group([](const Numbers& group) {
        Numbers moved(group.begin() + 1, group.end());
        moved.push_back(0);
        return moved;
    }));
}

TEST_CASE("14_second_barrier") {
    // Lavapipe 22.3 happens to wait at a memory barrier, so the numbers would not show this.
    for (const Step& dispatch : dispatches_of(run(file_of(random_numbers(64))).calls())) {
        const std::string steps =
            std::regex_replace(dispatch.shader->shared_steps, std::regex{"m*bm*"}, "b");
        require(!contains(steps, "m") || std::ranges::count(steps, 'b') > 1,
                "a memory barrier makes nobody wait",
                "It orders one invocation's own accesses, and that is all. A fast invocation can "
                "still refill the tile while a slow one is reading it.");
    }
    require_shared(in_each_group([](const Numbers& group) {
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
    require_shared([&](std::size_t size) {
        // Rising, so that whatever an earlier workgroup left in the tile is too small.
        Numbers numbers = judge::apply(random_numbers(size), [](double x) { return std::abs(x); });
        for (std::size_t i = 0; i < size; ++i) {
            const std::size_t group = i / 64;
            numbers[i] += 1000.0 * static_cast<double>(group);
        }
        return transform_file(numbers, divide);
    });
}

TEST_CASE("14_two_halos") {
    require_shared(Transform{[](const Numbers& numbers) {
        Numbers sums = numbers;
        for (std::size_t i = 1; i < numbers.size(); ++i) {
            sums[i] += numbers[i - 1];
            sums[i - 1] += numbers[i];
        }
        // Not 0, which an unwritten halo would often give by luck.
        sums.front() += 100;
        sums.back() += 100;
        return sums;
    }});
}

TEST_CASE("14_tree_sum") {
    require_shared(in_each_group([](const Numbers& group) {
        return Numbers{std::accumulate(group.begin(), group.end(), 0.0)};
    }));
}
