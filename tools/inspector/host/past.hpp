// One command's use of some bytes, and what later barriers and semaphores have done for it.
#pragma once

#include "tools/inspector/host/clock.hpp"
#include "tools/inspector/range.hpp"

#include <vulkan/vulkan.h>

#include <memory>
#include <optional>
#include <set>
#include <string>

namespace inspector::host {

struct Buffer;
struct Memory;

using Stages = VkPipelineStageFlags2;

constexpr Stages any_stage = ~VK_PIPELINE_STAGE_2_HOST_BIT;
constexpr VkAccessFlags2 any_access = ~VkAccessFlags2{0};

// A change of layout runs in no stage. This one accesses nothing, so it is free to stand for that.
constexpr Stages changing_layout = VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT;

enum class Certainty {
    all_of_it,
    some_of_it, // Which bytes of the range depends on data.
    unknown,    // It may touch the range, and may not.
    unlikely,   // It should not. Looking anyway keeps a result right even if we misread a shader.
};

struct Use {
    std::shared_ptr<Buffer> buffer; // Null for an image that is not followed.
    std::shared_ptr<Memory> memory;
    Range range; // Of the memory.
    bool is_write = false;
    Certainty certainty = Certainty::all_of_it;
    Stages stage = any_stage;
    VkAccessFlags2 masks = any_access; // Every access bit that names it.
    std::string place;                 // Such as "binding 1 (Output)".
    std::string command;               // Such as "vkCmdDispatch 2".
    Moment moment;
    bool is_the_screens = false; // Then it belongs to no submission.
    bool is_through_a_pointer = false;

    [[nodiscard]] bool is_certain() const { return certainty <= Certainty::some_of_it; }
};

// Classic and synchronization2 flags share their values, so one form serves both.
struct Barrier {
    Stages source = 0;
    Stages destination = 0;
    VkAccessFlags2 source_access = 0;
    VkAccessFlags2 destination_access = 0;
    bool is_execution_only = false;
    std::shared_ptr<Buffer> buffer; // Null if it covers all memory.
    Range range;                    // Of the buffer's memory.
    uint32_t from_family = VK_QUEUE_FAMILY_IGNORED;
    uint32_t to_family = VK_QUEUE_FAMILY_IGNORED;
    bool is_for_an_image = false; // One that is not followed. It covers all such, and no buffer.
    bool changes_layout = false;
    bool discards = false; // The old layout is UNDEFINED.

    [[nodiscard]] bool covers(const Use& use, Range bytes) const;
};

class Past {
public:
    explicit Past(std::shared_ptr<const Use> use) : use_{std::move(use)} {}

    // The change of layout or of owner that this barrier makes. It is a write, which the barrier publishes.
    Past(std::shared_ptr<const Use> change, const Barrier& barrier);

    [[nodiscard]] const Use& use() const { return *use_; }

    // The barriers of one call, in the batch `now`, for these bytes of the use.
    // `finished` is what the CPU had waited for by then.
    void meet(const std::vector<Barrier>& barriers, Range bytes, Moment now, const Clock& finished);

    // A queue waits, in these stages, for a semaphore that was signalled after the use.
    // `is_in_scope` is false if the signal's own stages did not wait for the use.
    void meet_semaphore(std::size_t queue, Stages stages, bool is_in_scope);

    // Whether something on its own queue that waits for these stages waits for it.
    [[nodiscard]] bool is_awaited_by(Stages source) const;

    // What keeps `next` from being safe after this, or null.
    [[nodiscard]] const char* fault_towards(const Use& next) const;

    // The same for the change of layout that this barrier makes, in the batch `now`.
    [[nodiscard]] const char* fault_towards(const Barrier& change, Moment now) const;

    // The batch whose barrier handed this write to the host, or else what was lacking.
    [[nodiscard]] std::optional<Moment> handed_to_host() const { return handed_to_host_; }
    [[nodiscard]] const char* fault_towards_host() const { return fault_towards_host_; }

private:
    struct OnQueue {
        bool met_a_barrier = false;
        bool met_one_for_its_bytes = false;
        Stages waiting = 0; // The stages that wait for it.
        std::set<std::pair<Stages, VkAccessFlags2>> visible_to;
        bool met_an_early_signal = false;
    };

    std::shared_ptr<const Use> use_;
    bool is_available_ = false;
    std::map<std::size_t, OnQueue> queues_;
    std::optional<Moment> handed_to_host_;
    const char* fault_towards_host_ = "No barrier hands the results to the host.";
};

} // namespace inspector::host
