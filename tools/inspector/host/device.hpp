// All that the host checks know about one device.
#pragma once

#include "tools/inspector/host/bindings.hpp"
#include "tools/inspector/host/images.hpp"
#include "tools/inspector/host/stage.hpp"
#include "tools/inspector/trace/recorder.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace inspector::host {

class Execution;

// A command is kept as what it will do when its batch runs.
using Command = std::function<void(Execution&)>;

struct Recording {
    std::vector<Command> commands;
    bool uses_addresses = false;
    std::set<VkEvent> events_set;
    std::vector<VkEvent> events_from_the_host;
};

struct SemaphoreStep {
    VkSemaphore semaphore{};
    uint64_t value = 0;
    Stages stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
};

struct Batch {
    std::vector<SemaphoreStep> waits;
    std::vector<std::shared_ptr<const Recording>> recordings;
    std::vector<SemaphoreStep> signals;
    VkFence fence{};
    uint64_t submission = 0;
    std::function<VkResult()> send; // To the driver.
};

struct Queue {
    std::size_t index = 0;
    uint32_t family = 0;
    Clock clock;            // What has finished once its latest batch has.
    std::deque<Batch> held; // The first waits for something that has not been signalled.
};

struct Semaphore {
    bool is_timeline = false;
    std::map<uint64_t, Clock> signals; // By value. A binary one keeps its latest under 0.
    std::map<uint64_t, std::pair<Moment, Stages>> scopes; // The batch and the stages of each.
    std::weak_ptr<Image> presents; // A present of this image may still be waiting for it.

    [[nodiscard]] const Clock* clock_at(uint64_t value) const {
        const auto found = signals.lower_bound(is_timeline ? value : 0);
        return found != signals.end() ? &found->second : nullptr;
    }
};

struct Stamp {
    Moment moment;
    uint64_t dispatches_before = 0;
    bool was_polled = false;
};

template <typename Handle, typename Object>
using Objects = std::map<Handle, std::shared_ptr<Object>>;

struct Device {
    std::mutex mutex; // Held for everything below, and never while waiting for the program.
    std::condition_variable batches_ran;

    VkDevice handle{};
    VkPhysicalDeviceMemoryProperties memory_properties{};
    bool can_map_everything = false;

    VkPhysicalDevice physical_device{};
    bool can_borrow_pages = false;
    bool can_trace = false;
    trace::Robustness robustness;
    std::unique_ptr<trace::Recorder> recorder; // Made with the first pipeline.

    Objects<VkDeviceMemory, Memory> memories;
    Objects<VkBuffer, Buffer> buffers;
    std::map<VkBufferView, Descriptor> views;
    Objects<VkImage, Image> images; // Only those that are followed.
    std::map<VkImageView, Descriptor> image_views;
    std::map<VkSwapchainKHR, std::vector<VkImage>> swapchains;
    std::map<VkDescriptorSetLayout, Set> set_layouts;
    std::map<VkPipelineLayout, std::vector<Set>> pipeline_layouts;
    Objects<VkDescriptorSet, Set> sets;
    std::map<VkDescriptorUpdateTemplate, Template> templates;
    std::map<VkShaderModule, std::vector<uint32_t>> modules;
    Objects<VkPipeline, const Pipeline> pipelines;
    Objects<VkCommandBuffer, Recording> recordings;

    std::map<VkQueue, Queue> queues;
    std::map<VkSemaphore, Semaphore> semaphores;
    std::map<VkFence, Clock> fences; // Only those that are signalled.
    std::map<VkEvent, Clock> events;
    std::set<VkEvent> events_in_mid_batch; // Commands followed them.
    std::map<std::pair<VkQueryPool, uint32_t>, Stamp> stamps;
    uint64_t dispatches = 0;
    uint64_t submissions = 0;
    uint64_t acquisitions = 0;

    Clock finished;                           // What the CPU has waited for.
    std::set<std::shared_ptr<Memory>> in_use; // Those with unfinished uses, or with parcels.
};

// The device of a dispatchable handle, locked.
class Locked {
public:
    explicit Locked(const void* dispatchable);

    Device* operator->() const { return &device_; }
    Device& operator*() const { return device_; }

    template <typename Condition>
    void wait_until(Condition holds) {
        device_.batches_ran.wait(lock_, holds);
    }

private:
    Device& device_;
    std::unique_lock<std::mutex> lock_;
};

// What a handle stands for, or an empty value: a wrong program may pass anything.
template <typename Map>
Map::mapped_type look_up(const Map& map, typename Map::key_type handle) {
    const auto found = map.find(handle);
    return found != map.end() ? found->second : typename Map::mapped_type{};
}

Recording& recording_of(Device& device, VkCommandBuffer commands);
void record(Device& device, VkCommandBuffer commands, Command command);

DescriptorWrite resolve(const Device& device, const VkWriteDescriptorSet& write);
std::vector<DescriptorWrite> resolve(const Device& device, const Template& form, const void* data);

// Runs every held batch whose waits are met.
VkResult run_ready_batches(Device& device);

} // namespace inspector::host

// The hook of a vkDestroy function that forgets a handle of one of the device's maps.
#define FORGETTING_HOOK(name, map)                                                                 \
    HOOK(name, [](VkDevice device, auto handle, const VkAllocationCallbacks* allocator) {          \
        Locked {                                                                                   \
            device                                                                                 \
            } -> map.erase(handle);                                                                \
        NEXT(name, device)(device, handle, allocator);                                             \
    })
