// Submitting. A batch is held until its waits are met, since a wait may be submitted before its
// signal, and then it is run to its end.

#include "tools/inspector/host/execution.hpp"

#include <utility>

namespace inspector::host {
namespace {

template <typename T>
std::vector<T> copy_of(const T* first, uint32_t count) {
    const auto all = items(first, count);
    return {all.begin(), all.end()};
}

template <typename T>
uint32_t count_of(const std::vector<T>& all) {
    return static_cast<uint32_t>(all.size());
}

void add_recording(Device& device, Batch& batch, VkCommandBuffer commands) {
    recording_of(device, commands);
    batch.recordings.push_back(device.recordings[commands]);
}

// The program's structures are gone by the time that a held batch is sent, so `send` has copies.
Batch batch_of(Device& device, VkQueue queue, const VkSubmitInfo& info, VkFence fence) {
    const auto* timeline = find_in_chain<VkTimelineSemaphoreSubmitInfo>(
        info.pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    const auto given = timeline != nullptr ? *timeline : VkTimelineSemaphoreSubmitInfo{};
    const auto waits = copy_of(info.pWaitSemaphores, info.waitSemaphoreCount);
    const auto signals = copy_of(info.pSignalSemaphores, info.signalSemaphoreCount);
    const auto commands = copy_of(info.pCommandBuffers, info.commandBufferCount);
    auto stages = copy_of(info.pWaitDstStageMask, info.waitSemaphoreCount);
    auto wait_values = copy_of(given.pWaitSemaphoreValues, given.waitSemaphoreValueCount);
    auto signal_values = copy_of(given.pSignalSemaphoreValues, given.signalSemaphoreValueCount);
    stages.resize(waits.size());
    wait_values.resize(waits.size());
    signal_values.resize(signals.size());

    Batch batch{.fence = fence};
    for (std::size_t i = 0; i < waits.size(); ++i) {
        batch.waits.push_back({waits[i], wait_values[i], stages[i]});
    }
    for (std::size_t i = 0; i < signals.size(); ++i) {
        batch.signals.push_back({signals[i], signal_values[i]});
    }
    for (VkCommandBuffer each : commands) {
        add_recording(device, batch, each);
    }
    batch.send = [=, has_values = timeline != nullptr] {
        const VkTimelineSemaphoreSubmitInfo values{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                   nullptr,
                                                   count_of(wait_values),
                                                   wait_values.data(),
                                                   count_of(signal_values),
                                                   signal_values.data()};
        const VkSubmitInfo copy{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                has_values ? &values : nullptr,
                                count_of(waits),
                                waits.data(),
                                stages.data(),
                                count_of(commands),
                                commands.data(),
                                count_of(signals),
                                signals.data()};
        return NEXT(vkQueueSubmit, queue)(queue, 1, &copy, fence);
    };
    return batch;
}

Batch batch_of(Device& device, VkQueue queue, const VkSubmitInfo2& info, VkFence fence) {
    auto waits = copy_of(info.pWaitSemaphoreInfos, info.waitSemaphoreInfoCount);
    auto signals = copy_of(info.pSignalSemaphoreInfos, info.signalSemaphoreInfoCount);
    auto commands = copy_of(info.pCommandBufferInfos, info.commandBufferInfoCount);
    Batch batch{.fence = fence};
    for (auto& wait : waits) {
        wait.pNext = nullptr;
        batch.waits.push_back({wait.semaphore, wait.value, wait.stageMask});
    }
    for (auto& signal : signals) {
        signal.pNext = nullptr;
        batch.signals.push_back({signal.semaphore, signal.value, signal.stageMask});
    }
    for (auto& each : commands) {
        each.pNext = nullptr;
        add_recording(device, batch, each.commandBuffer);
    }
    batch.send = [=, flags = info.flags] {
        const VkSubmitInfo2 copy{VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                 nullptr,
                                 flags,
                                 count_of(waits),
                                 waits.data(),
                                 count_of(commands),
                                 commands.data(),
                                 count_of(signals),
                                 signals.data()};
        return NEXT(vkQueueSubmit2, queue)(queue, 1, &copy, fence);
    };
    return batch;
}

bool is_ready(Device& device, const Batch& batch) {
    const auto is_met = [&](const SemaphoreStep& wait) {
        const Semaphore& semaphore = device.semaphores[wait.semaphore];
        return !semaphore.is_timeline || semaphore.clock_at(wait.value) != nullptr;
    };
    const auto is_set = [&](VkEvent event) {
        return NEXT(vkGetEventStatus, device.handle)(device.handle, event) != VK_EVENT_RESET;
    };
    return std::ranges::all_of(batch.waits, is_met) &&
           std::ranges::all_of(batch.recordings, [&](const auto& recording) {
               return std::ranges::all_of(recording->events_from_the_host, is_set);
           });
}

// The shadows have swallowed the program's own flushes and invalidates, which a native device needs.
void sync_caches(const Device& device, PFN_vkFlushMappedMemoryRanges flush_or_invalidate) {
    for (const auto& memory : device.in_use) {
        if (memory->shadow && !memory->is_coherent) {
            const VkMappedMemoryRange all{.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                          .memory = memory->handle,
                                          .size = VK_WHOLE_SIZE};
            flush_or_invalidate(device.handle, 1, &all);
        }
    }
}

VkResult run(Device& device, VkQueue handle, const Batch& batch) {
    Execution execution{device, device.queues[handle], batch};
    sync_caches(device, NEXT(vkFlushMappedMemoryRanges, handle));
    VkResult result = batch.send();
    if (result == VK_SUCCESS) {
        result = NEXT(vkQueueWaitIdle, handle)(handle);
    }
    sync_caches(device, NEXT(vkInvalidateMappedMemoryRanges, handle));
    execution.finish();
    return result;
}

template <typename Info>
VkResult submit(VkQueue queue, uint32_t count, const Info* infos, VkFence fence) {
    const Locked device{queue};
    const Info nothing{};
    const auto all = count > 0 ? items(infos, count) : std::span{&nothing, 1};
    for (const Info& info : all) {
        Batch batch = batch_of(*device, queue, info, &info == &all.back() ? fence : VkFence{});
        batch.submission = ++device->submissions;
        device->queues[queue].held.push_back(std::move(batch));
    }
    return run_ready_batches(*device);
}

void note_queue(VkDevice handle, VkQueue queue, uint32_t family) {
    const Locked device{handle};
    if (queue != VK_NULL_HANDLE) {
        device->queues.try_emplace(queue, Queue{device->queues.size(), family});
    }
}

void get_queue(VkDevice device, uint32_t family, uint32_t index, VkQueue* queue) {
    NEXT(vkGetDeviceQueue, device)(device, family, index, queue);
    note_queue(device, *queue, family);
}

void get_queue2(VkDevice device, const VkDeviceQueueInfo2* info, VkQueue* queue) {
    NEXT(vkGetDeviceQueue2, device)(device, info, queue);
    note_queue(device, *queue, info->queueFamilyIndex);
}

} // namespace

VkResult run_ready_batches(Device& device) {
    VkResult result = VK_SUCCESS;
    for (bool ran_one = true; std::exchange(ran_one, false);) {
        for (auto& [handle, queue] : device.queues) {
            while (!queue.held.empty() && is_ready(device, queue.held.front())) {
                result = std::min(result, run(device, handle, queue.held.front()));
                queue.held.pop_front();
                ran_one = true;
            }
        }
    }
    device.batches_ran.notify_all();
    return result;
}

std::span<const Hook> submit_hooks() {
    static const std::array hooks{
        HOOK(vkGetDeviceQueue, get_queue),
        HOOK(vkGetDeviceQueue2, get_queue2),
        HOOK(vkQueueSubmit, submit<VkSubmitInfo>),
        HOOK(vkQueueSubmit2, submit<VkSubmitInfo2>),
    };
    return hooks;
}

} // namespace inspector::host
