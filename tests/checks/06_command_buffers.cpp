#include "tests/judge/judge.hpp"

#include <cmath>

using namespace judge;

namespace {

double twice(double x) {
    return 2 * x;
}

Job doubling(std::size_t size) {
    return map_file(size, twice);
}

} // namespace

TEST_CASE("06_command_buffers") {
    require_computation(doubling);
}

TEST_CASE("06_record") {
    require_computation(doubling);
}

TEST_CASE("06_rounded_down") {
    require_result(doubling(100));
    require_computation(doubling, [](const Run& run, const Job& job) {
        const Json groups = run.only_call("vkCmdDispatch")["groups"];
        const std::size_t enough = (job.expected.size() + 63) / 64;
        require(groups.is_array() && groups[0] <= enough + 1, "far too many workgroups",
                "The dispatch is {}, and {} of 64 invocations would cover the numbers. The guard "
                "hides the waste, until the count passes the device's limit.",
                groups.dump(), counted(enough, "group"));
    });
}

TEST_CASE("06_host_barrier") {
    require_computation(doubling);
}

TEST_CASE("06_pool_family") {
    require_computation(doubling);
}

TEST_CASE("06_submit_again") {
    std::size_t times = 0;
    const auto make_job = [&](std::size_t size) {
        times = size == 37 ? 1 : static_cast<std::size_t>(random_between(2, 6));
        const double scale = std::exp2(times);
        return map_file(size, [&](double x) { return (x + 1) * scale - 1; },
                        {std::to_string(times)});
    };
    require_computation(make_job, [&](const Run& run, const Job&) {
        std::size_t dispatches = 0;
        for (const Submission& batch : batches_of(run.calls())) {
            dispatches += batch.dispatches;
        }
        require(run.calls("vkCmdDispatch").size() == 1, "the dispatch was recorded more than once",
                "vkCmdDispatch was called {} times. Record it once: a recording is not used up by "
                "a submit, unless its begin flags say so.",
                run.calls("vkCmdDispatch").size());

        require(dispatches == times, "the recording ran the wrong number of times",
                "It should run {} times, and ran {}.", times, dispatches);
    });
}
