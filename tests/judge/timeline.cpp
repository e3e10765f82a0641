#include "tests/judge/timeline.hpp"

#include <span>

namespace judge {
namespace {

class Replay {
public:
    void step(const Json& call, std::size_t time) {
        objects_.replay(call);
        const std::string name = call["call"];
        if (name == "vkBeginCommandBuffer") {
            recordings_[call["commands"]].clear();
        } else if (name == "vkCmdExecuteCommands") {
            append(recordings_[call["commands"]], call["secondaries"]);
        } else if (name.starts_with("vkCmd")) {
            recordings_[call["commands"]].push_back(call);
        } else if (name == "vkQueueSubmit") {
            submit(call, time);
        } else if (name == "vkWaitForFences" || name == "vkGetFenceStatus") {
            learn_from_fences(call, time);
        } else if (name == "vkQueueWaitIdle") {
            finish(timeline_.size(), call["queue"], name, time);
        } else if (name == "vkWaitSemaphores") {
            learn_from_semaphores(call, time);
        } else if (name == "vkDeviceWaitIdle" || name == "vkGetEventStatus") {
            // Events are not followed, so one that is seen set gets the benefit of the doubt.
            finish(timeline_.size(), 0, name, time);
        }
    }

    Timeline take() { return std::move(timeline_); }

private:
    void append(std::vector<Json>& commands, const Json& recordings) {
        for (const Id recording : recordings) {
            const auto& more = recordings_[recording];
            commands.insert(commands.end(), more.begin(), more.end());
        }
    }

    void submit(const Json& call, std::size_t time) {
        Submission submission{.queue = call["queue"], .fence = call["fence"], .submitted = time};
        for (const Json& batch : call["batches"]) {
            append(submission.commands, batch["recordings"]);
            for (const Json& signal : batch["signals"]) {
                signals_[signal["semaphore"]][signal["value"]] = timeline_.size();
            }
        }
        for (const Json& command : submission.commands) {
            submission.dispatches += command["call"] == "vkCmdDispatch" ? 1U : 0U;
        }
        submission.steps = steps_of(submission.commands, objects_);
        latest_with_fence_[submission.fence] = timeline_.size();
        timeline_.push_back(std::move(submission));
    }

    // A fence also vouches for everything submitted to its queue before it.
    void learn_from_fences(const Json& call, std::size_t time) {
        if (call["all"] != true) {
            return; // A wait for any of several fences does not say which.
        }
        for (const Id fence : call["fences"]) {
            if (const auto found = latest_with_fence_.find(fence);
                found != latest_with_fence_.end()) {
                finish(found->second + 1, timeline_[found->second].queue, call["call"], time);
            }
        }
    }

    // A semaphore reaches a value through the first signal that is not below it.
    void learn_from_semaphores(const Json& call, std::size_t time) {
        for (const Json& reached : call["reached"]) {
            const auto& signals = signals_[reached["semaphore"]];
            const auto signal = signals.lower_bound(reached["value"]);
            if (reached["value"] > 0 && signal != signals.end()) {
                finish(signal->second + 1, timeline_[signal->second].queue, call["call"], time);
            }
        }
    }

    void finish(std::size_t count, Id queue, const std::string& learned_by, std::size_t time) {
        for (Submission& submission : std::span{timeline_}.first(count)) {
            if (submission.finished == SIZE_MAX && (queue == 0 || submission.queue == queue)) {
                submission.finished = time;
                submission.learned_by = learned_by;
            }
        }
    }

    Objects objects_;
    std::map<Id, std::vector<Json>> recordings_;
    std::map<Id, std::size_t> latest_with_fence_;
    std::map<Id, std::map<uint64_t, std::size_t>> signals_; // Semaphore, value, submission.
    Timeline timeline_;
};

} // namespace

Timeline timeline_of(const std::vector<Json>& calls) {
    Replay replay;
    for (std::size_t time = 0; time < calls.size(); ++time) {
        replay.step(calls[time], time);
    }
    return replay.take();
}

Timeline batches_of(const std::vector<Json>& calls) {
    Timeline timeline = timeline_of(calls);
    std::erase_if(timeline, [](const Submission& each) { return each.dispatches == 0; });
    return timeline;
}

std::vector<Step> dispatches_of(const std::vector<Json>& calls) {
    std::vector<Step> dispatches;
    for (const Submission& submission : timeline_of(calls)) {
        std::ranges::copy_if(submission.steps, std::back_inserter(dispatches), &Step::is_dispatch);
    }
    return dispatches;
}

std::size_t count_in_flight(const Timeline& timeline, std::size_t time) {
    return static_cast<std::size_t>(std::ranges::count_if(
        timeline, [&](const Submission& each) { return each.in_flight_at(time); }));
}

std::size_t most_in_flight(const Timeline& timeline) {
    std::size_t most = 0;
    for (const Submission& latest : timeline) {
        most = std::max(most, count_in_flight(timeline, latest.submitted));
    }
    return most;
}

} // namespace judge
