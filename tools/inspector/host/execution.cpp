#include "tools/inspector/host/execution.hpp"

#include "tools/inspector/host/downstream.hpp"
#include "tools/inspector/host/hazards.hpp"
#include "tools/inspector/host/ownership.hpp"
#include "tools/inspector/host/upstream.hpp"
#include "tools/inspector/report.hpp"
#include "tools/inspector/trace/problem.hpp"

#include <fmt/format.h>

namespace inspector::host {

Use use_of(const std::shared_ptr<Buffer>& buffer, uint64_t offset, uint64_t size, bool is_write,
           Stages stage, VkAccessFlags2 masks) {
    if (!buffer) {
        return {};
    }
    return {.buffer = buffer,
            .memory = buffer->memory,
            .range = buffer->range.part(offset, size),
            .is_write = is_write,
            .stage = stage,
            .masks =
                masks | (is_write ? VK_ACCESS_2_MEMORY_WRITE_BIT : VK_ACCESS_2_MEMORY_READ_BIT)};
}

Execution::Execution(Device& device, Queue& queue, const Batch& batch)
    : device_{device}, queue_{queue}, batch_{batch}, now_{queue.index, batch.submission} {
    queue.clock.catch_up_with(device.finished);
    queue.clock.pass(now_);
    for (const SemaphoreStep& wait : batch.waits) {
        wait_for(wait);
    }
    if (std::ranges::none_of(batch.recordings, &Recording::uses_addresses)) {
        follow_commands();
        return;
    }
    table_.emplace(device);
    for (const auto& [handle, memory] : device.memories) {
        device.in_use.insert(memory);
        if (memory->is_coherent) {
            take_host_writes({.memory = memory, .range{0, memory->size}});
        }
    }
}

void Execution::follow_commands() {
    if (!batch_.recordings.empty()) {
        use_unfollowed(false);
    }
    for (const auto& recording : batch_.recordings) {
        bound = {};
        for (const Command& command : recording->commands) {
            command(*this);
        }
    }
}

void Execution::wait_for(const SemaphoreStep& wait) {
    Semaphore& semaphore = device_.semaphores[wait.semaphore];
    const Clock* const before = semaphore.clock_at(wait.value);
    if (before == nullptr) {
        return; // Nothing has signalled it, as validation will have said.
    }
    queue_.clock.catch_up_with(*before);
    const auto signal = semaphore.signals.lower_bound(semaphore.is_timeline ? wait.value : 0);
    const auto [signalled_in, stages] = look_up(semaphore.scopes, signal->first);
    const auto meet = [&, batch = signalled_in, scope = stages](Range, Past& past) {
        if (before->has_passed(past.use().moment)) {
            past.meet_semaphore(queue_.index, wait.stages,
                                past.use().moment != batch || past.is_awaited_by(scope));
        }
    };
    for (const auto& memory : device_.in_use) {
        for_each_unfinished(*memory, meet);
        for (Parcel& parcel : memory->parcels) {
            meet(parcel.range, parcel.write);
        }
    }
}

void Execution::finish() {
    if (table_) {
        std::ranges::copy(device_.recorder->runs(), std::back_inserter(runs_));
        follow_commands();
    }
    aftermath_.judge(device_.recorder.get());
    for (const auto& [memory, ranges] : written_) {
        withhold_results(*memory);
        set_tripwires(*memory, device_.finished);
    }
    for (const SemaphoreStep& signal : batch_.signals) {
        Semaphore& semaphore = device_.semaphores[signal.semaphore];
        if (const auto image = semaphore.presents.lock()) {
            report("present-semaphore-reused", "",
                   fmt::format("Submission {} signals the semaphore that the present of {} waits "
                               "for. That image has not been acquired since, so the present may "
                               "still be waiting.",
                               now_.submission, image->name));
        }
        semaphore.signals[semaphore.is_timeline ? signal.value : 0] = queue_.clock;
        semaphore.scopes[semaphore.is_timeline ? signal.value : 0] = {now_, signal.stages};
    }
    for (VkEvent event : events_set_) {
        device_.events[event] = queue_.clock;
    }
    if (batch_.fence != VK_NULL_HANDLE) {
        device_.fences[batch_.fence] = queue_.clock;
    }
}

void Execution::begin_command(const std::string& name) {
    command_ = name + " " + std::to_string(++counts_[name]);
    device_.dispatches += name.starts_with("vkCmdDispatch") ? 1U : 0U;
}

std::string Execution::command_name() const {
    return command_ + " of submission " + std::to_string(now_.submission);
}

void Execution::require_some_written(const std::vector<Use>& uses) {
    afterwards([uses, command = command_name()] {
        for (const Use& use : uses) {
            if (!use.is_write && use.is_certain() && use.memory && !use.range.empty() &&
                use.memory->freshness.is_all_fresh(use.range)) {
                report(use.memory->is_an_image ? "undefined-image" : "fresh-memory",
                       subject_of(use),
                       fmt::format("{} reads {}{}{}. Nothing has written that{}.", command,
                                   describe(use, use.range), use.place.empty() ? "" : ", at ",
                                   use.place,
                                   use.memory->is_an_image ? " since it was last undefined" : ""));
            }
        }
    });
}

void Execution::take_once(const Use& use) {
    if (taken_.emplace(use.memory.get(), use.range, use.is_certain() && !use.memory->is_coherent)
            .second) {
        take_host_writes(use);
    }
}

void Execution::perform(std::vector<Use> uses) {
    aftermath_.add(follow(std::move(uses)));
}

void Execution::perform(std::vector<Use> uses, Aftermath::Traced traced) {
    traced.dispatch.command = command_name();
    if (table_) {
        add_uses_through_pointers(traced, uses);
    }
    traced.uses = follow(std::move(uses));
    aftermath_.add(std::move(traced));
}

void Execution::add_uses_through_pointers(Aftermath::Traced& traced, std::vector<Use>& uses) {
    trace::Dispatch& dispatch = traced.dispatch;
    if (!runs_.empty() && runs_.front().launch.serial == traced.serial) {
        dispatch.records = runs_.front().records;
        runs_.pop_front();
    }
    if (!traced.pipeline->formulas.uses_addresses) {
        return;
    }
    for (std::size_t i = 0; i < dispatch.views.size(); ++i) {
        if (dispatch.plan.variables[i].is_pointer) {
            dispatch.views[i] = table_->views();
        }
    }
    if (!table_->is_complete()) {
        give_up(fmt::format("Pointers were not followed, because the program has the addresses of "
                            "more than {} buffers, or of one of 4 GiB.",
                            trace::table_size - 1));
    } else if (device_.recorder->is_full() || !trace::is_sound(dispatch)) {
        use_unfollowed(true); // The aftermath says why.
    } else {
        std::ranges::move(table_->uses_in(dispatch), std::back_inserter(uses));
    }
}

std::vector<std::shared_ptr<const Use>> Execution::follow(std::vector<Use> uses) {
    std::vector<std::shared_ptr<const Use>> valid;
    for (Use& use : uses) {
        use.range = use.range.within({0, use.memory ? use.memory->size : 0});
        use.command = command_;
        use.moment = now_;
        if (!use.range.empty()) {
            valid.push_back(std::make_shared<Use>(std::move(use)));
        }
    }
    if (!valid.empty()) {
        device_.events_in_mid_batch.insert(events_set_.begin(), events_set_.end());
    }
    // A command does not wait for itself, so all of its uses are judged before any is remembered.
    for (const auto& use : valid) {
        take_once(*use);
        if (use->is_certain()) {
            find_hazard(*use);
        }
    }
    for (const auto& use : valid) {
        device_.in_use.insert(use->memory);
        follow_owner(use, queue_.family);
        if (use->is_write) {
            add_parcel(use);
            RangeMap<bool>& written = written_[use->memory];
            if (use->certainty != Certainty::unlikely) {
                written.assign(use->range, true);
            }
        }
    }
    // Writes go last, so that they stand for the command's reads of the same bytes.
    for (const bool is_write : {false, true}) {
        for (const auto& use : valid) {
            if (use->is_certain() && use->is_write == is_write) {
                add_unfinished(use);
            }
        }
    }
    return valid;
}

std::shared_ptr<const Use> Execution::change_layout(const Barrier& barrier) {
    Use change = use_of(barrier.buffer, barrier.range.begin, barrier.range.size(), true,
                        changing_layout, any_access);
    change.command = command_;
    change.moment = now_;
    // A transfer of ownership names its change twice, and it happens once, after the release.
    if (barrier.from_family == barrier.to_family || queue_.family != barrier.to_family) {
        find_hazard(change, barrier);
    }
    if (barrier.discards) {
        change.memory->owners.erase(change.range);
        afterwards([change] { change.memory->freshness.forget(change.range); });
    }
    return std::make_shared<Use>(change);
}

void Execution::meet(const std::vector<Barrier>& barriers) {
    begin_command("vkCmdPipelineBarrier");
    for (const auto& memory : acquired_) {
        acquires_meet(*memory, barriers, now_);
    }
    std::vector<Past> changes;
    for (const Barrier& barrier : barriers) {
        if (barrier.buffer && barrier.buffer->memory && barrier.from_family != barrier.to_family) {
            follow_transfer(barrier, queue_, now_, command_);
            acquired_.insert(barrier.buffer->memory);
        }
        if (barrier.changes_layout) {
            changes.emplace_back(change_layout(barrier), barrier);
        }
    }
    for (const auto& memory : device_.in_use) {
        unfinished_meet(*memory, barriers, now_);
        parcels_meet(*memory, barriers, now_, device_.finished);
    }
    for (const Past& change : changes) {
        device_.in_use.insert(change.use().memory);
        change.use().memory->unfinished.assign(change.use().range, {change, {}});
    }
}

void Execution::use_unfollowed(bool everything) {
    std::vector<Use> uses;
    for (const auto& [handle, buffer] : device_.buffers) {
        if (everything || buffer->has_unfollowed_usage) {
            uses.push_back(use_of(buffer, 0, VK_WHOLE_SIZE, true, any_stage, any_access));
        }
    }
    for (const auto& [handle, image] : device_.images) {
        if (everything) {
            uses.push_back(use_of(image, 0, VK_WHOLE_SIZE, true, any_stage, any_access));
        }
    }
    for (const auto& [handle, memory] : device_.memories) {
        if (memory->holds_an_image) {
            uses.push_back({.memory = memory, .range{0, memory->size}, .is_write = true});
        }
    }
    for (Use& use : uses) {
        use.certainty = Certainty::unknown;
    }
    perform(std::move(uses));
}

void Execution::give_up(std::string_view why) {
    report_not_checked(why);
    use_unfollowed(true);
}

std::optional<uint32_t> Execution::word_at(const Descriptor& descriptor, uint64_t offset) {
    const Use use = use_of(descriptor.buffer, descriptor.offset + offset, sizeof(uint32_t), false,
                           any_stage, any_access);
    if (!use.memory || !use.memory->shadow || !descriptor.in_memory().holds(use.range) ||
        (written_.contains(use.memory) && written_[use.memory].has_any(use.range))) {
        return std::nullopt;
    }
    return use.memory->shadow->word_at(use.range.begin);
}

void learn(Device& device, const Clock& finished) {
    device.finished.catch_up_with(finished);
    for (const auto& memory : device.in_use) {
        const Range all{0, memory->size};
        find_writes_in_use(*memory, all, &device.finished);
        forget_finished(*memory, device.finished);
        if (memory->parcels.empty()) {
            continue;
        }
        if (memory->is_coherent) {
            deliver_results(*memory, all, device.finished);
        }
        set_tripwires(*memory, device.finished);
    }
    std::erase_if(device.in_use, [](const auto& memory) {
        return memory->unfinished.empty() && memory->parcels.empty();
    });
}

} // namespace inspector::host
