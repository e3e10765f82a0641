#include "tests/judge/judge.hpp"

#include <cmath>

using namespace judge;

namespace {

double thrice(double x) {
    return 3 * x;
}

// There are `count` batches, and a fence told the CPU of the end of each.
Timeline require_fenced_batches(const Run& run, std::size_t count) {
    Timeline batches = batches_of(run.calls());
    require(batches.size() == count, "the wrong number of batches",
            "There should be {} with a dispatch in it, and there were {}.",
            counted(count, "submission"), batches.size());
    for (std::size_t i = 0; i < count; ++i) {
        const std::string& call = batches[i].learned_by;
        require(call == "vkWaitForFences" || call == "vkGetFenceStatus",
                "a batch was not waited for by a fence",
                "The program learned that batch {} had finished from {}. Submit it with a fence, "
                "and wait for that fence or poll it: that waits for one batch, not for all.",
                i, call.empty() ? "nothing" : call);
    }
    return batches;
}

// FILE BATCH, and SLOTS too if `takes_slots`.
void require_batches_in_flight(bool takes_slots) {
    std::size_t batch_size = 0;
    std::size_t slots = 2;
    const auto make_job = [&](std::size_t size) {
        batch_size = size == 64 ? 16 : size / static_cast<std::size_t>(random_between(6, 11)) + 2;
        std::vector<std::string> more{std::to_string(batch_size)};
        if (takes_slots) {
            slots = size == 63 ? 1 : static_cast<std::size_t>(random_between(3, 5));
            more.push_back(std::to_string(slots));
        }
        return map_file(size, thrice, more);
    };
    require_computation(make_job, [&](const Run& run, const Job& job) {
        const std::size_t count = (job.expected.size() + batch_size - 1) / batch_size;
        const Timeline batches = require_fenced_batches(run, count);
        const std::size_t most = most_in_flight(batches);
        const std::size_t wanted = std::min(slots, count);
        require(most >= wanted, "too few batches in flight",
                "The most that were submitted and not yet waited for is {}, and it should be {}. "
                "Submit the next batch before you wait for this one.",
                most, wanted);
        require(most == wanted, "too many batches in flight",
                "{} were submitted and not yet waited for, and there should be {}. Use a slot "
                "again once its fence is signalled.",
                most, counted(wanted, "slot"));
        for (std::size_t i = wanted; takes_slots && i < count; ++i) {
            const std::size_t in_flight = count_in_flight(batches, batches[i].submitted);
            require(in_flight == wanted, "the ring runs dry",
                    "Just after batch {} was submitted, {} of the {} slots were in use. Wait only "
                    "for the one slot that you need next, so that the GPU always has work queued.",
                    i, in_flight, wanted);
        }
    });
}

} // namespace

TEST_CASE("07_fences") {
    require_batches_in_flight(false);
}

TEST_CASE("07_wait_for_fence") {
    std::size_t rounds = 0;
    const auto make_job = [&](std::size_t size) {
        rounds = size == 1 ? 1 : static_cast<std::size_t>(random_between(2, 4));
        return map_file(size, [&](double x) { return x * std::pow(3, rounds); },
                        {std::to_string(rounds)});
    };
    require_computation(make_job, [&](const Run& run, const Job&) {
        require_fenced_batches(run, rounds);
        require(run.calls("vkCreateFence").size() == 1, "more than one fence",
                "One serves every round, if it is reset in between.");
        require(!run.calls("vkWaitForFences").empty(), "the program polls and never waits",
                "A loop of vkGetFenceStatus keeps a CPU core busy. vkWaitForFences sleeps.");
        for (const Json& wait : run.calls("vkWaitForFences")) {
            const uint64_t timeout = wait["timeout"];
            require(timeout == 2'000'000'000, "the time-out is not two seconds",
                    "vkWaitForFences counts nanoseconds, and was given {}.", timeout);
        }
    });
    // Here giving up is no answer: the task is to wait for as long as it takes.
    require_result(on_a_slow_gpu(make_job(37)));
}

TEST_CASE("07_sleep") {
    require_computation([](std::size_t size) { return map_file(size, thrice); },
                        [](const Run& run, const Job&) { require_fenced_batches(run, 1); });
}

TEST_CASE("07_open_mapping") {
    require_computation([](std::size_t size) { return map_file(size, thrice); });
}

TEST_CASE("07_early_refill") {
    require_batches_in_flight(false);
}

TEST_CASE("07_ring") {
    require_batches_in_flight(true);
}
