// Chapter 31: a long list goes through two small buffers, with copies and dispatches side by side.

#include "common/barriers.hpp"
#include "common/launch.hpp"
#include "common/stopwatches.hpp"

#include <fmt/format.h>

#include <optional>
#include <tuple>

namespace {

// [family]
uint32_t find_transfer_family(VkPhysicalDevice device, uint32_t fallback) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    for (uint32_t index = 0; index < count; ++index) {
        const VkQueueFlags can = families[index].queueFlags;
        if ((can & ~VkQueueFlags{VK_QUEUE_SPARSE_BINDING_BIT}) == VK_QUEUE_TRANSFER_BIT) {
            return index;
        }
    }
    return fallback;
}
// [family]

// [create]
vkw::Handle<VkSemaphore> create_timeline(const vkw::Context& gpu) {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE,
                                         .initialValue = 0};
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                     .pNext = &type};
    vkw::Handle<VkSemaphore> timeline{gpu.device, vkDestroySemaphore};
    VKW_CHECK(vkCreateSemaphore(gpu.device, &info, nullptr, timeline.put()));
    return timeline;
}
// [create]

// [submit]
VkSemaphoreSubmitInfo at(VkSemaphore timeline, uint64_t value) {
    return {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
            .semaphore = timeline,
            .value = value,
            .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
}

void submit_between(VkQueue queue, VkSemaphoreSubmitInfo wait, const vkw::Commands& commands,
                    VkSemaphoreSubmitInfo signal) {
    const VkCommandBufferSubmitInfo recording{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                              .commandBuffer = commands.handle};
    const VkSubmitInfo2 batch{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = 1,
        .pWaitSemaphoreInfos = &wait,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &recording,
        .signalSemaphoreInfoCount = 1,
        .pSignalSemaphoreInfos = &signal,
    };
    VKW_CHECK(vkQueueSubmit2(queue, 1, &batch, VK_NULL_HANDLE));
}
// [submit]

// [wait]
void wait_for(const vkw::Context& gpu, VkSemaphore timeline, uint64_t value) {
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &timeline,
                                   .pValues = &value};
    VKW_CHECK(vkWaitSemaphores(gpu.device, &info, UINT64_MAX));
}
// [wait]

// [handover]
void record_handover(VkCommandBuffer commands, VkBuffer buffer, uint32_t from_family,
                     uint32_t to_family, vkw::Use source, vkw::Use destination) {
    const VkBufferMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2,
        .srcStageMask = source.stage,
        .srcAccessMask = source.access,
        .dstStageMask = destination.stage,
        .dstAccessMask = destination.access,
        .srcQueueFamilyIndex = from_family,
        .dstQueueFamilyIndex = to_family,
        .buffer = buffer,
        .size = VK_WHOLE_SIZE,
    };
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .bufferMemoryBarrierCount = 1,
                                      .pBufferMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}
// [handover]

constexpr uint32_t factor = 3;

class Stream {
public:
    Stream(const vkw::Context& gpu, const std::vector<uint32_t>& numbers, uint32_t chunk_size,
           uint32_t rounds, const vkw::Stopwatches* watches)
        : gpu_{gpu}, watches_{watches}, input_{create_staging(numbers.size(),
                                                              VK_BUFFER_USAGE_TRANSFER_SRC_BIT)},
          output_{create_staging(numbers.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT)},
          slots_{vkw::create_words(gpu, chunk_size), vkw::create_words(gpu, chunk_size)} {
        vkGetDeviceQueue(gpu.device, copier_, 0, &copy_queue_);
        vkw::write(input_, numbers);
        const auto count = static_cast<uint32_t>(numbers.size());
        const auto binding = [&](const vkw::Buffer& slot, uint32_t size) {
            return vkw::prepare_binding(
                gpu,
                {.shader = "churn.spv", .buffers{vkw::whole(slot)}, .push{size, rounds, factor}});
        };
        const std::array whole{binding(slots_[0], chunk_size), binding(slots_[1], chunk_size)};
        for (uint32_t first = 0; first < count; first += chunk_size) {
            const vkw::Buffer& slot = slots_.at(chunks_.size() % 2);
            const uint32_t size = std::min(chunk_size, count - first);
            add_chunk(slot.handle, first, size,
                      size == chunk_size ? whole.at(chunks_.size() % 2) : binding(slot, size));
        }
    }

    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    // Lavapipe 22.3 may crash if a timeline is destroyed straight after a wait for it.
    ~Stream() { std::ignore = vkDeviceWaitIdle(gpu_.device); } // A destructor must not throw.

    // [run]
    // `ahead` is how many chunks are uploaded before their turn: 1 to overlap, or else 0.
    void run(uint64_t ahead) {
        const uint64_t first = done_; // A timeline never goes back, so each run counts on.
        done_ += chunks_.size();
        for (uint64_t next = first; next < done_ + ahead; ++next) {
            if (next < done_) {
                submit_between(copy_queue_, at(downloaded_, next - std::min(next, ahead)),
                               chunks_[next - first].upload, at(uploaded_, next + 1));
            }
            if (next >= first + ahead) {
                const uint64_t i = next - ahead;
                submit_between(gpu_.queue, at(uploaded_, i + 1), chunks_[i - first].compute,
                               at(computed_, i + 1));
                submit_between(copy_queue_, at(computed_, i + 1), chunks_[i - first].download,
                               at(downloaded_, i + 1));
            }
        }
        wait_for(gpu_, downloaded_, done_);
    }
    // [run]

    // It spoils them, so that no run can pass on what the one before it left.
    [[nodiscard]] std::vector<uint32_t> take_results() const {
        auto results = vkw::read<uint32_t>(output_);
        vkw::write(output_, std::vector<uint32_t>(results.size()));
        return results;
    }

private:
    struct Chunk {
        vkw::Recorder bind;
        vkw::Commands upload, compute, download;
    };

    [[nodiscard]] vkw::Buffer create_staging(std::size_t count, VkBufferUsageFlags usage) const {
        return vkw::create_buffer(gpu_, count * sizeof(uint32_t), usage,
                                  VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    }

    void add_chunk(VkBuffer slot, VkDeviceSize first, VkDeviceSize size,
                   const vkw::Recorder& bind) {
        // [batches]
        const auto upload = [&](VkCommandBuffer commands) {
            const VkBufferCopy region{.srcOffset = 4 * first, .size = 4 * size};
            vkCmdCopyBuffer(commands, input_.handle, slot, 1, &region);
            record_handover(commands, slot, copier_, computer_, vkw::copy_write, {}); // Release.
        };
        const auto compute = [&](VkCommandBuffer commands) {
            record_handover(commands, slot, copier_, computer_, {}, // Acquire.
                            vkw::shader_read | vkw::shader_write);
            bind(commands);
            vkCmdDispatch(commands, vkw::group_count(gpu_, size, 128), 1, 1);
            record_handover(commands, slot, computer_, copier_, vkw::shader_write, {}); // Release.
        };
        const auto download = [&](VkCommandBuffer commands) {
            record_handover(commands, slot, computer_, copier_, {}, vkw::copy_read); // Acquire.
            const VkBufferCopy region{.dstOffset = 4 * first, .size = 4 * size};
            vkCmdCopyBuffer(commands, slot, output_.handle, 1, &region);
            vkw::record_barrier(commands, vkw::copy_write, vkw::host_read);
        };
        // [batches]
        const auto record = [&](uint32_t row, uint32_t family, const vkw::Recorder& work) {
            const auto column = static_cast<uint32_t>(chunks_.size());
            return vkw::record_commands(
                gpu_, family, watches_ != nullptr ? watches_->around(row, column, work) : work);
        };
        chunks_.push_back({bind, record(0, copier_, upload), record(1, computer_, compute),
                           record(2, copier_, download)});
    }

    const vkw::Context& gpu_;
    const vkw::Stopwatches* watches_;
    uint32_t computer_ = gpu_.queue_family;
    uint32_t copier_ = find_transfer_family(gpu_.physical_device, computer_);
    VkQueue copy_queue_{};
    vkw::Buffer input_, output_;
    std::array<vkw::Buffer, 2> slots_;
    std::vector<Chunk> chunks_;
    vkw::Handle<VkSemaphore> uploaded_ = create_timeline(gpu_);
    vkw::Handle<VkSemaphore> computed_ = create_timeline(gpu_);
    vkw::Handle<VkSemaphore> downloaded_ = create_timeline(gpu_);
    uint64_t done_ = 0;
};

// However many rounds there are, they come to one multiplication and one addition.
bool are_churned(const std::vector<uint32_t>& numbers, uint32_t rounds,
                 const std::vector<uint32_t>& results) {
    uint32_t times = 1;
    uint32_t plus = 0;
    for (uint32_t round = 0; round < rounds; ++round) {
        times *= factor;
        plus = factor * plus + 1;
    }
    return std::ranges::equal(numbers, results, {}, [&](uint32_t x) { return times * x + plus; });
}

void time_both(const vkw::Options& options, const vkw::Context& gpu) {
    vkw::Scoreboard board{options, gpu.properties, {1 << 18, 1 << 24, 1 << 26, 1 << 27}};
    const uint32_t rounds = options.whole("--rounds", board.warm_up > 0 ? 1500 : 30, 1, 10'000);
    const auto numbers = vkw::random_words(board.size);
    const uint32_t chunk_size = std::min(vkw::divide_up(board.size, 16), 1U << 22);
    std::optional<vkw::Stopwatches> watches;
    if (options.has("--timeline")) {
        const uint32_t copier = find_transfer_family(gpu.physical_device, gpu.queue_family);
        watches.emplace(gpu, std::vector{gpu.queue_family, copier},
                        std::vector<std::string>{"upload", "compute", "download"},
                        vkw::divide_up(board.size, chunk_size));
    }
    Stream stream{gpu, numbers, chunk_size, rounds, watches ? &*watches : nullptr};
    for (uint64_t ahead = 0; const char* const name : {"in turn", "overlapped"}) {
        const double milliseconds = vkw::cpu_milliseconds([&] {
            if (watches) {
                watches->reset();
            }
            stream.run(ahead);
        });
        board.print(name, milliseconds, {.bytes = 8.0 * board.size},
                    are_churned(numbers, rounds, stream.take_results()));
        if (watches) {
            watches->keep(name);
        }
        ++ahead;
    }
    if (watches) {
        watches->draw(options.text("--timeline", ""));
    }
}

void stream_numbers(const vkw::Options& options) {
    const auto numbers = vkw::any_wholes_or_random(options, 0, 1 << 24);
    // [device]
    VkPhysicalDeviceVulkan12Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .hostQueryReset = VK_TRUE,
        .timelineSemaphore = VK_TRUE,
    };
    vkw::Needs needs{.features = &features, .second_family = find_transfer_family};
    // [device]
    if (options.has("--timeline")) {
        needs.extension = VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME;
    }
    const vkw::Context gpu{
        options, options.has("--bare") ? vkw::Instance{vkw::Validation::off} : vkw::Instance{},
        needs};
    if (options.arguments.empty()) {
        time_both(options, gpu);
    } else if (numbers.empty()) {
        fmt::print("out:\n"); // A buffer cannot be empty.
    } else {
        Stream stream{gpu, numbers, options.whole(1, 65'536, 1, 1 << 22),
                      options.whole("--rounds", 1, 1, 10'000), nullptr};
        stream.run(1);
        vkw::print_wholes("out:", stream.take_results());
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage = vkw::timed_usage(
        "Turns each number x into 3x + 1, a chunk at a time.",
        {{"FILE", "Whole numbers (default: random ones, in 16 chunks)"},
         {"CHUNK", "How many of the file's go at once (default: 65536)"},
         {"--rounds N",
          "How often to do that (default: once for a file, and otherwise many times)"},
         {"--timeline FILE", "Draw when each batch of the random ones ran, as SVG"}});
    return vkw::run(argc, argv, usage, stream_numbers);
}
