#include "tests/judge/overlap.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace judge {
namespace {

struct Batch {
    const Submission* submission = nullptr;
    Json semaphores;
    bool dispatches = false;
    bool copies = false;
    std::set<std::size_t> follows; // The batches that have ended before it starts.
};

std::vector<Batch> batches_in(const Timeline& timeline, const std::vector<Json>& calls) {
    std::vector<Batch> all;
    for (const Submission& submission : timeline) {
        const std::size_t first = all.size();
        for (const Json& batch : calls[submission.submitted]["batches"]) {
            all.push_back({&submission, batch});
        }
        // A secondary command buffer's commands belong to the batch of those before them.
        for (std::size_t owner = first; const Json& command : submission.commands) {
            for (std::size_t i = first; i < all.size(); ++i) {
                const std::vector<Id> recordings = all[i].semaphores["recordings"];
                owner = std::ranges::count(recordings, Id{command["commands"]}) > 0 ? i : owner;
            }
            all[owner].dispatches |= command["call"] == "vkCmdDispatch";
            all[owner].copies |= command["call"] == "vkCmdCopyBuffer";
        }
    }
    return all;
}

// For a timeline, the first signal that is high enough. For a binary semaphore, the latest so far.
std::optional<std::size_t> signaller_of(const Json& wait, const std::vector<Batch>& all,
                                        std::size_t waiter, bool is_timeline) {
    std::optional<std::size_t> found;
    uint64_t least = UINT64_MAX;
    for (std::size_t i = 0; i < (is_timeline ? all.size() : waiter); ++i) {
        for (const Json& signal : all[i].semaphores["signals"]) {
            const uint64_t value = signal["value"];
            if (signal["semaphore"] == wait["semaphore"] &&
                (!is_timeline || (wait["value"] > 0 && wait["value"] <= value && value < least))) {
                found = i;
                least = value;
            }
        }
    }
    return found;
}

// Returns whether it learned anything.
bool extend(std::vector<Batch>& all, std::size_t at, const std::set<Id>& timelines) {
    std::set<std::size_t> follows = all[at].follows;
    const Submission& own = *all[at].submission;
    for (const Json& wait : all[at].semaphores["waits"]) {
        if (const auto signaller =
                signaller_of(wait, all, at, timelines.contains(wait["semaphore"]))) {
            follows.insert(*signaller);
        }
    }
    for (std::size_t other = 0; other < all.size(); ++other) {
        const Submission& theirs = *all[other].submission;
        if (theirs.finished < own.submitted) {
            follows.insert(other);
        }
        if (follows.contains(other) || (other < at && theirs.queue == own.queue)) {
            follows.insert(all[other].follows.begin(), all[other].follows.end());
        }
        // A signal vouches for everything before it in its queue.
        for (std::size_t earlier = 0; earlier < other && follows.contains(other); ++earlier) {
            if (all[earlier].submission->queue == theirs.queue) {
                follows.insert(earlier);
            }
        }
    }
    std::swap(follows, all[at].follows);
    return follows != all[at].follows;
}

} // namespace

Overlap overlap_in(const std::vector<Json>& calls) {
    const Timeline timeline = timeline_of(calls);
    std::vector<Batch> all = batches_in(timeline, calls);
    std::set<Id> timelines;
    for (const Batch& batch : all) {
        for (const Json& signal : batch.semaphores["signals"]) {
            if (signal["value"] > 0) {
                timelines.insert(Id{signal["semaphore"]});
            }
        }
    }
    for (bool is_growing = true; is_growing;) {
        is_growing = false;
        for (std::size_t at = 0; at < all.size(); ++at) {
            is_growing |= extend(all, at, timelines);
        }
    }
    Overlap overlap;
    for (std::size_t at = 0; at < all.size(); ++at) {
        bool is_free = false;
        for (std::size_t other = 0; other < all.size(); ++other) {
            is_free |= all[other].copies &&
                       all[other].submission->queue != all[at].submission->queue &&
                       !all[other].follows.contains(at) && !all[at].follows.contains(other);
        }
        overlap.dispatching += all[at].dispatches ? 1U : 0U;
        overlap.overlapped += all[at].dispatches && is_free ? 1U : 0U;
    }
    return overlap;
}

} // namespace judge
