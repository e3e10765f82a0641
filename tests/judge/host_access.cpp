#include "tests/judge/host_access.hpp"

#include "tests/judge/timeline.hpp"

#include <fmt/format.h>

#include <set>

namespace judge {
namespace {

// The device writes that the CPU cannot rely on seeing yet.
struct Writes {
    VkPipelineStageFlags2 stages = 0;
    VkAccessFlags2 access = 0;
    const Submission* submission = nullptr;
    std::vector<Range> ranges; // Where they may have gone. Empty if that is not known.
    bool available = false;    // An earlier barrier or wait has already drained them.
};

Writes writes_of(const Json& command, const Submission& submission) {
    constexpr auto any_stage = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    constexpr auto any_write = VK_ACCESS_2_MEMORY_WRITE_BIT;
    if (command["call"] == "vkCmdDispatch") {
        return {any_stage | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                any_write | VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
                &submission, submission.ranges};
    }
    return {any_stage | VK_PIPELINE_STAGE_2_TRANSFER_BIT | VK_PIPELINE_STAGE_2_COPY_BIT,
            any_write | VK_ACCESS_2_TRANSFER_WRITE_BIT, &submission};
}

bool has_any(const Json& flags, uint64_t wanted) {
    return (flags.get<uint64_t>() & wanted) != 0;
}

bool names_the_writes(const Json& barrier, const Writes& writes) {
    return has_any(barrier["source_stages"], writes.stages) &&
           has_any(barrier["source_access"], writes.access);
}

// ALL_COMMANDS is all of the queue's stages, and the host is not among them.
bool names_the_host(const Json& barrier) {
    return has_any(barrier["destination_stages"], VK_PIPELINE_STAGE_2_HOST_BIT) &&
           has_any(barrier["destination_access"],
                   VK_ACCESS_2_HOST_READ_BIT | VK_ACCESS_2_MEMORY_READ_BIT);
}

class BarrierSearch {
public:
    explicit BarrierSearch(const std::vector<Json>& calls) : objects_{calls} {
        for (const Json& call : calls) {
            if (call["call"] == "vkMapMemory") {
                mapped_.insert(call["memory"].get<Id>());
            }
        }
    }

    void step(const Json& command, const Submission& submission) {
        const bool is_dispatch = command["call"] == "vkCmdDispatch";
        has_dispatched_ |= is_dispatch;
        if (is_dispatch || (has_dispatched_ && copies_to_the_host(command))) {
            pending_ = writes_of(command, submission);
            near_miss_.clear();
        } else if (pending_ && command["call"] == "vkCmdPipelineBarrier") {
            pending_->available |= pending_->submission->finished < submission.submitted;
            meet_barriers(command["barriers"]);
        }
    }

    [[nodiscard]] std::optional<std::string> gap() const {
        if (!pending_) {
            return std::nullopt;
        }
        return fmt::format(
            "{} Waiting tells the CPU that the GPU has finished, not that it can see what the GPU "
            "wrote: the results may still be in the GPU's caches. After the last write, record a "
            "barrier from it to stage HOST with access HOST_READ.",
            near_miss_.empty() ? "No barrier hands the results to the host." : near_miss_);
    }

private:
    [[nodiscard]] bool copies_to_the_host(const Json& command) const {
        return command["call"] == "vkCmdCopyBuffer" &&
               std::any_of(command["to"].begin(), command["to"].end(), [&](const Json& range) {
                   return mapped_.contains(objects_.buffers.at(range["buffer"]).memory);
               });
    }

    // The barriers of one call do not chain, so each is judged by the state before all of them.
    void meet_barriers(const Json& barriers) {
        const Writes writes = *pending_;
        for (const Json& barrier : barriers) {
            const bool covers = covers_a_buffer(barrier, writes);
            const bool drains = covers && names_the_writes(barrier, writes);
            if (!names_the_host(barrier)) {
                pending_->available |= drains;
            } else if (drains || (covers && writes.available)) {
                pending_.reset();
                return;
            } else {
                near_miss_ = covers
                                 ? "There is a barrier towards the host, but its source stage and "
                                   "access do not name the writes before it."
                                 : "There is a barrier towards the host, but it is for a buffer "
                                   "that the shader does not use.";
            }
        }
    }

    // The log does not say which of its buffers a shader writes, so any one of them will do.
    [[nodiscard]] bool covers_a_buffer(const Json& barrier, const Writes& writes) const {
        if (!barrier.contains("range") || writes.ranges.empty()) {
            return true;
        }
        const Range covered = objects_.range_of(barrier["range"]);
        return std::ranges::any_of(writes.ranges,
                                   [&](const Range& range) { return covered.overlaps(range); });
    }

    Objects objects_;
    std::set<Id> mapped_;
    bool has_dispatched_ = false;
    std::optional<Writes> pending_;
    std::string near_miss_;
};

bool uses_all_of(const Submission& submission, Id memory, const Objects& objects) {
    const auto in_memory = [&](const auto& entry) { return entry.second.memory == memory; };
    if (std::ranges::count_if(objects.buffers, in_memory) != 1) {
        return false;
    }
    const auto& [id, buffer] = *std::ranges::find_if(objects.buffers, in_memory);
    const Range all{id, 0, buffer.size};
    const auto copies_it = [&](const Step& step) {
        return std::ranges::count(step.accesses, all, &Access::range) > 0;
    };
    return std::ranges::count(submission.ranges, all) > 0 ||
           std::ranges::any_of(submission.steps, copies_it);
}

} // namespace

std::optional<std::string> find_missing_host_barrier(const std::vector<Json>& calls,
                                                     std::size_t time) {
    Timeline timeline = timeline_of(calls);
    std::erase_if(timeline, [&](const Submission& each) { return each.finished > time; });
    BarrierSearch search{calls};
    for (const Submission& submission : timeline) {
        for (const Json& command : submission.commands) {
            search.step(command, submission);
        }
    }
    return search.gap();
}

std::optional<std::string> find_uncovered_results(const std::vector<Json>& calls,
                                                  const std::vector<double>& results) {
    const Objects objects{calls};
    std::vector<Range> covered;
    for (const Submission& submission : timeline_of(calls)) {
        for (const Json& command : submission.commands) {
            for (const Json& barrier : command.value("barriers", Json::array())) {
                if (!names_the_host(barrier)) {
                    continue;
                }
                if (!barrier.contains("range")) {
                    return std::nullopt; // It covers all memory.
                }
                covered.push_back(objects.range_of(barrier["range"]));
            }
        }
    }
    const auto is_covered = [&](const Range& place) {
        for (uint64_t byte = place.offset; byte < place.offset + place.size; ++byte) {
            if (std::ranges::none_of(covered, [&](const Range& each) {
                    return each.overlaps({place.buffer, byte, 1});
                })) {
                return false;
            }
        }
        return true;
    };
    const auto places = objects.places_of(results);
    if (places.empty() || std::ranges::any_of(places, is_covered)) {
        return std::nullopt;
    }
    return fmt::format("The barrier towards the host is for another buffer, or for only part of "
                       "this one. The results are {} bytes from offset {} of the buffer that the "
                       "CPU reads, and a buffer barrier hands over only the bytes that it names.",
                       places[0].size, places[0].offset);
}

std::optional<std::string> find_access_in_flight(const std::vector<Json>& calls) {
    const Objects objects{calls};
    const Timeline batches = timeline_of(calls);
    std::map<Id, std::size_t> mapped_at;
    for (std::size_t time = 0; time < calls.size(); ++time) {
        if (calls[time]["call"] == "vkMapMemory") {
            mapped_at[calls[time]["memory"]] = time;
        }
        if (calls[time]["call"] != "vkUnmapMemory") {
            continue;
        }
        const Id memory = calls[time]["memory"];
        for (std::size_t batch = 0; batch < batches.size(); ++batch) {
            if (batches[batch].in_flight_at(mapped_at[memory]) &&
                batches[batch].in_flight_at(time) && uses_all_of(batches[batch], memory, objects)) {
                return fmt::format(
                    "The program mapped a buffer, used it and unmapped it while submission {} of "
                    "{}, "
                    "which uses that buffer, was still in flight: no wait had returned and no poll "
                    "had succeeded. If the numbers came out right, the GPU happened to be quick. "
                    "Time is no guarantee; wait for the submission first.",
                    batch + 1, batches.size());
            }
        }
    }
    return std::nullopt;
}

} // namespace judge
