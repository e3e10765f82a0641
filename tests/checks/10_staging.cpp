#include "tests/judge/judge.hpp"

#include <cmath>

using namespace judge;

namespace {

Job times_ten(std::size_t size) {
    return map_file(size, [](double x) { return 10 * x; });
}

// The strict device's local memory cannot be mapped, so data that gets there was staged.
void require_staged(const Run& run, const Job& /*job*/) {
    const Objects objects{run.calls()};
    for (const Step& dispatch : dispatches_of(run.calls())) {
        for (const Access& access : dispatch.accesses) {
            const Id memory = objects.buffers.at(access.range.buffer).memory;
            const uint32_t flags =
                setup().device["memory_types"].at(objects.memories.at(memory).type);
            require((flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0,
                    "the shader's memory is not device-local",
                    "The buffer at {} is in a memory type without DEVICE_LOCAL.", access.place);
        }
    }
}

// What the copies into the shader's buffer read, and the submissions that they are in.
std::vector<std::pair<Range, const Submission*>> uploads_in(const Timeline& timeline, Id target) {
    std::vector<std::pair<Range, const Submission*>> uploads;
    for (const Submission& submission : timeline) {
        for (const Step& step : submission.steps) {
            if (step.is_dispatch() || step.accesses.empty() ||
                step.accesses.back().range.buffer != target) {
                continue;
            }
            require(step.command["call"] == "vkCmdCopyBuffer",
                    "the upload does not go through the small buffer",
                    "It uses {}. This exercise asks for copies from `staging`.",
                    step.command["call"].get<std::string>());
            for (const Access& access : step.accesses) {
                if (!access.is_write) {
                    uploads.emplace_back(access.range, &submission);
                }
            }
        }
    }
    return uploads;
}

void require_pieces(const Run& run, const Job& job) {
    require_staged(run, job);
    const Objects objects{run.calls()};
    const Timeline timeline = timeline_of(run.calls());
    const auto uploads =
        uploads_in(timeline, dispatches_of(run.calls()).at(0).accesses.at(0).range.buffer);
    for (auto next = uploads.begin(); next != uploads.end(); ++next) {
        const uint64_t size = objects.buffers.at(next->first.buffer).size;
        require(size == 1024 && next->first.buffer == uploads[0].first.buffer,
                "the upload does not go through the small buffer",
                "A copy comes from another buffer, of {} bytes. Use `staging` for every piece.",
                size);
        const bool is_free = std::none_of(uploads.begin(), next, [&](const auto& earlier) {
            return earlier.first.overlaps(next->first) &&
                   earlier.second->in_flight_at(next->second->submitted);
        });
        require(is_free, "the CPU did not wait for the GPU",
                "A piece was submitted while an earlier copy from the same bytes was still in "
                "flight. Wait for each copy before you write over its source.");
    }
}

void require_flush_range(int offset, int size, int atom, int allocation) {
    const Run result =
        run_unjudged(arguments(as_words({1.0 * offset, 1.0 * size, 1.0 * atom, 1.0 * allocation})));
    require_ordinary_ending(result);
    require_exit_status_0(result);
    const Numbers range = parse_numbers(result.line("out:"), "out:");
    require(range.size() == 2, "\"out:\" is not followed by two numbers",
            "It should have an offset and a size.");
    const double start = range[0];
    const double end =
        range[1] == static_cast<double>(VK_WHOLE_SIZE) ? allocation : start + range[1];
    const auto insist = [&](bool holds, std::string_view fault) {
        require(holds, fmt::format("the range {}", fault),
                "Bytes {} up to {} were written, atoms are {} long, and the allocation ends at {}. "
                "Your range goes from {} up to {}.",
                offset, offset + size, atom, allocation, start, end);
    };
    insist(start <= offset && end >= offset + size, "leaves out some of the bytes");
    insist(std::fmod(start, atom) == 0, "does not start on an atom");
    insist(end <= allocation, "runs past the end of the allocation");
    insist(std::fmod(end, atom) == 0 || end == allocation,
           "ends neither on an atom nor with the allocation");
    insist(offset - start < atom && end - (offset + size) < atom, "is longer than it need be");
}

} // namespace

TEST_CASE("10_staging") {
    require_computation(times_ten, require_staged);
}

TEST_CASE("10_copies") {
    require_computation(times_ten, require_staged);
}

TEST_CASE("10_early_download") {
    require_computation(times_ten, [](const Run& run, const Job& job) {
        require_staged(run, job);
        const Timeline timeline = timeline_of(run.calls());
        require(timeline.front().in_flight_at(timeline.back().submitted),
                "the CPU waits between the submissions",
                "The GPU then stands idle until the CPU has woken and submitted again. Let the "
                "GPU do the waiting.");
    });
}

TEST_CASE("10_early_flush") {
    require_computation(times_ten, require_staged);
}

TEST_CASE("10_stale_cache") {
    require_computation(times_ten, require_staged);
}

TEST_CASE("10_flush_range") {
    require_flush_range(60, 10, 64, 4096);
    require_flush_range(128, 128, 128, 4096);
    require_flush_range(900, 100, 256, 1000);
    require_flush_range(0, 4, 256, 4);
    require_flush_range(7, 3, 1, 16);
    for (int i = 0; i < 30; ++i) {
        const int allocation = random_between(1, 3000);
        const int offset = random_between(0, allocation - 1);
        const int size = random_between(1, allocation - offset);
        require_flush_range(offset, size, 1 << random_between(0, 8), allocation);
    }
}

TEST_CASE("10_in_pieces") {
    for (const std::size_t size : {256U, 257U, 1000U}) {
        const Job job = times_ten(size);
        require_pieces(require_result(job), job);
    }
    require_computation(
        [](std::size_t size) { return times_ten(std::min<std::size_t>(size, 5003)); },
        require_pieces);
}
