// One batch on its way through the checks, just before the driver runs it. Only a trace shows where
// pointers led, so a batch that uses them goes through just after.
#pragma once

#include "tools/inspector/host/addresses.hpp"
#include "tools/inspector/host/aftermath.hpp"
#include "tools/inspector/shader/interval.hpp"

namespace inspector::host {

struct BoundSet {
    std::shared_ptr<const Set> set;
    std::vector<uint32_t> dynamic_offsets;
};

// What a command buffer has bound.
struct Bound {
    std::shared_ptr<const Pipeline> pipeline;
    std::map<uint32_t, BoundSet> sets;
    std::vector<std::optional<uint8_t>> pushed;

    std::shared_ptr<const Pipeline> drawing;
    std::map<uint32_t, BoundSet> drawing_sets;
    std::map<uint32_t, Descriptor> vertex_buffers;
    Descriptor indices;
    uint64_t index_size = 4;
};

// How many workgroups a dispatch has, and the first one's ID.
struct Grid {
    std::array<shader::Interval, 3> first{shader::between(0, 0), shader::between(0, 0),
                                          shader::between(0, 0)};
    std::array<shader::Interval, 3> count;
    uint32_t serial = 0; // By which its trace is found.
    Aftermath::Limits most = Aftermath::no_limits;
};

class Execution {
public:
    Execution(Device& device, Queue& queue, const Batch& batch);

    // After the driver has run the batch.
    void finish();

    // Starts the next command of this name, to which the uses that follow belong.
    void begin_command(const std::string& name);

    // Such as "vkCmdDispatch 2 of submission 1".
    [[nodiscard]] std::string command_name() const;

    // Calls this once the batch has run, at this place among its commands.
    void afterwards(std::function<void()> step) { aftermath_.add(std::move(step)); }

    // For reads that no trace sees: reports each of which nothing at all has been written.
    void require_some_written(const std::vector<Use>& uses);

    [[nodiscard]] bool has_robust_buffers() const { return device_.robustness.of_buffers; }

    // The uses of one command, in its own order. Each needs only its buffer and what it does there.
    void perform(std::vector<Use> uses);
    void perform(std::vector<Use> uses, Aftermath::Traced traced);
    void meet(const std::vector<Barrier>& barriers);
    void write_stamp(VkQueryPool pool, uint32_t query, bool waits_for_shaders);
    void set_event(VkEvent event) {
        events_set_.push_back(event);
        device_.events_in_mid_batch.erase(event);
    }

    // Says that something is not followed, and keeps the data right in spite of that.
    void give_up(std::string_view why);

    // What the commands so far will find there, if that can be known before they run.
    std::optional<uint32_t> word_at(const Descriptor& descriptor, uint64_t offset);

    // Takes it that any buffer or image that unknown commands can reach is read and written.
    void use_unfollowed(bool everything);

    Bound bound;

private:
    void follow_commands();
    void add_uses_through_pointers(Aftermath::Traced& traced, std::vector<Use>& uses);
    void wait_for(const SemaphoreStep& wait);
    std::shared_ptr<const Use> change_layout(const Barrier& barrier);
    void take_once(const Use& use);
    std::vector<std::shared_ptr<const Use>> follow(std::vector<Use> uses);

    Device& device_;
    Queue& queue_;
    const Batch& batch_;
    Moment now_;
    std::string command_ = "a command";
    std::map<std::string, std::size_t> counts_;
    std::set<std::tuple<const Memory*, Range, bool>> taken_;
    std::map<std::shared_ptr<Memory>, RangeMap<bool>> written_;
    std::set<std::shared_ptr<Memory>> acquired_; // Or released.
    std::vector<VkEvent> events_set_;
    Aftermath aftermath_;
    std::optional<AddressTable> table_; // If the batch uses pointers.
    std::deque<trace::Run> runs_;       // Then these are those of the dispatches still to come.
};

// Works out what the bound shader touches, and performs that.
void dispatch(Execution& execution, const Grid& grid);

// What one of a draw's shaders touches, for these indices of vertices and instances.
std::vector<Use> uses_in_a_draw(Execution& execution, const shader::Formulas& formulas,
                                Stages stage, shader::Interval vertices,
                                shader::Interval instances);

// The CPU has learned that all of this has finished.
void learn(Device& device, const Clock& finished);

// A use of `size` bytes from `offset`, as far as the buffer has them.
Use use_of(const std::shared_ptr<Buffer>& buffer, uint64_t offset, uint64_t size, bool is_write,
           Stages stage, VkAccessFlags2 masks);

} // namespace inspector::host
