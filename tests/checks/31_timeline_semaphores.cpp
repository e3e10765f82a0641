#include "tests/judge/overlap.hpp"
#include "tests/judge/speed.hpp"

using namespace judge;

namespace {

double churn(double x) {
    return 3 * x + 1;
}

Job streaming(std::size_t count, std::size_t chunk) {
    Job job = transform_file(random_wholes(count, 0, 9999),
                             [](const Numbers& all) { return judge::apply(all, churn); },
                             {std::to_string(chunk)});
    job.input.description = fmt::format("{}, in chunks of {}", counted(count, "number"), chunk);
    return job;
}

void require_streaming() {
    require_jobs({streaming(37, 8), streaming(1, 1), streaming(130, 65), streaming(50, 1000),
                  streaming(3, 1)});
    const Run result = require_result(streaming(8000, 1000));
    uint64_t seen = 0;
    for (const auto& [id, buffer] : Objects{result.calls()}.buffers) {
        seen += (buffer.usage & VK_BUFFER_USAGE_STORAGE_BUFFER_BIT) != 0 ? buffer.size : 0;
    }
    require(seen <= 5 * 4000 - 1, "the shader's buffers hold more than four chunks",
            "They have {} bytes in all, and a chunk is 4000. Use a few slots again and again.",
            seen);
    const Overlap overlap = overlap_in(result.calls());
    require(
        overlap.overlapped * 2 >= overlap.dispatching && overlap.overlapped > 1,
        "right answer, but nothing can overlap",
        "Of {} batches that dispatch, {} may run beside a copy on another queue. The others wait "
        "for every copy, or every copy waits for them. Submit the next chunk's upload before "
        "anything waits for this chunk's dispatch.",
        overlap.dispatching, overlap.overlapped);
}

} // namespace

TEST_CASE("31_timeline_semaphores") {
    require_streaming();
    require_empty_result({"8"});
}

TEST_CASE("31_count_up") {
    const auto job = [](std::size_t size) {
        return map_file(size, [](double x) { return churn(churn(x)); });
    };
    require_jobs(jobs_of({37, 1}, job));
    const Timeline batches = batches_of(require_result(job(1000)).calls());
    require(most_in_flight(batches) == 2, "the CPU waits between the batches",
            "Both should be submitted at once, with the second waiting for the semaphore.");
    require(batches.back().learned_by == "vkWaitSemaphores",
            "the CPU does not wait for the timeline",
            "It learned that the work was done from {}. That waits for more than it needs to.",
            batches.back().learned_by);
}

TEST_CASE("31_half_a_handover") {
    const auto job = [](std::size_t size) { return map_file(size, churn); };
    require_jobs(jobs_of({37, 1}, job));
    const Timeline all = timeline_of(require_result(job(1000)).calls());
    require(std::ranges::any_of(all,
                                [&](const Submission& each) { return each.queue != all[0].queue; }),
            "everything runs on one queue", "Leave the copies on the queue that can only copy.");
}

TEST_CASE("31_refill") {
    require_streaming();
}
