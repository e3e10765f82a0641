// A correct Vulkan program in parts, so that a case need spell out only the part that it gets wrong.
// It enables no layer, and uses synchronization2 only if it is made for Vulkan 1.3 or later.
#pragma once

#include "common/error.hpp"

#include <cstdio>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace rig {

constexpr VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
constexpr VkMemoryPropertyFlags coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

constexpr VkBufferUsageFlags usual_usage =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
    VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;

struct Scope {
    VkPipelineStageFlags stage = 0;
    VkAccessFlags access = 0;
};

constexpr Scope shader_write{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT};
constexpr Scope shader_read{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
constexpr Scope shader_use{shader_read.stage, shader_read.access | shader_write.access};
constexpr Scope transfer_write{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
constexpr Scope transfer_read{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
constexpr Scope host_read{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};

struct Buffer {
    VkBuffer handle{};
    VkDeviceMemory memory{};
    std::span<uint32_t> words; // Mapped for good, if it can be.

    [[nodiscard]] VkDescriptorBufferInfo all() const { return {handle, 0, VK_WHOLE_SIZE}; }
};

struct Kernel {
    VkDescriptorSetLayout set_layout{};
    VkPipelineLayout layout{};
    VkPipeline pipeline{};
};

// The push constants of every shader: the words that it works on, and one for its own use.
struct Slice {
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t option = 0;
};

struct Queue {
    uint32_t family = 0;
    VkQueue handle{};
};

struct Signal {
    VkSemaphore semaphore{};
    uint64_t value = 0; // 0 for a binary one.
    VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
};

struct Options {
    uint32_t version = VK_API_VERSION_1_3;
    std::function<void(VkInstanceCreateInfo&)> change_instance;
    std::function<void(VkDeviceCreateInfo&)> change_device;
    std::function<const void*(VkPhysicalDevice)> choose_features;
    VkQueueFlags queue_flags = VK_QUEUE_COMPUTE_BIT;
};

using Commands = VkCommandBuffer;
using Recorder = std::function<void(Commands)>;

class Rig {
public:
    explicit Rig(const Options& options = {});
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig();

    // Makes an object that lasts as long as the rig.
    template <typename Info, typename Handle>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle handle{};
        VKW_CHECK(create(device, &info, nullptr, &handle));
        owned_.emplace_back([=, this] { destroy(device, handle, nullptr); });
        return handle;
    }

    VkBuffer bare_buffer(VkDeviceSize bytes, VkBufferUsageFlags usage = usual_usage,
                         bool is_shared = false);
    [[nodiscard]] VkMemoryRequirements needs(VkBuffer buffer) const;
    [[nodiscard]] uint32_t type_for(uint32_t allowed, VkMemoryPropertyFlags wanted) const;
    VkDeviceMemory allocate(VkDeviceSize bytes, uint32_t type);
    std::span<uint32_t> map(VkDeviceMemory memory, std::size_t count);
    Buffer buffer(std::size_t count, VkMemoryPropertyFlags wanted = coherent,
                  VkBufferUsageFlags usage = usual_usage, bool is_shared = false);
    Buffer numbers(std::size_t count, VkMemoryPropertyFlags wanted = coherent); // 1, 2, 3…
    void flush(const Buffer& buffer, VkDeviceSize offset = 0, VkDeviceSize size = VK_WHOLE_SIZE);
    void invalidate(const Buffer& buffer, VkDeviceSize offset = 0,
                    VkDeviceSize size = VK_WHOLE_SIZE);

    VkDescriptorSetLayout set_layout(const std::vector<VkDescriptorType>& types,
                                     VkDescriptorSetLayoutCreateFlags flags = 0);
    VkPipelineLayout pipeline_layout(VkDescriptorSetLayout set, uint32_t pushed = sizeof(Slice));
    Kernel kernel(const std::string& shader, VkDescriptorSetLayout set = {},
                  const std::vector<uint32_t>& constants = {});
    VkDescriptorPool pool(uint32_t sets, uint32_t descriptors,
                          VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    VkResult try_set(VkDescriptorPool from, VkDescriptorSetLayout layout, VkDescriptorSet& made);
    VkDescriptorSet set(const Kernel& kernel, const std::vector<VkDescriptorBufferInfo>& ranges,
                        VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);

    Commands record(const Recorder& recorder) { return record(compute, recorder); }
    Commands record(const Queue& queue, const Recorder& recorder,
                    VkCommandBufferLevel level = VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    static void dispatch(Commands commands, const Kernel& kernel, VkDescriptorSet set, Slice slice);
    void barrier(Commands commands, Scope source, Scope destination) const;
    static void barrier(Commands commands, Scope source, Scope destination,
                        VkDescriptorBufferInfo range, uint32_t from = VK_QUEUE_FAMILY_IGNORED,
                        uint32_t to = VK_QUEUE_FAMILY_IGNORED);
    static void copy(Commands commands, const Buffer& from, const Buffer& to, VkDeviceSize bytes);

    // Records `to = 2 * from` for a slice, which by default is all of `to`.
    void twice(Commands commands, const Buffer& from, const Buffer& to, Slice slice = {});
    Commands twice_for_the_host(const Buffer& from, const Buffer& to, Slice slice = {});

    VkSemaphore semaphore(bool is_timeline);
    VkFence submit(Commands commands) { return submit(compute, commands); }
    VkFence submit(const Queue& queue, Commands commands, Signal wait = {}, Signal signal = {});
    void wait(VkFence fence);
    void run(const Recorder& recorder) { wait(submit(record(recorder))); }

    VkInstance instance{};
    VkPhysicalDevice physical_device{};
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceMemoryProperties memory_types{};
    VkDevice device{};
    Queue compute;
    Queue transfer; // The same queue, on a device that has no other family.

private:
    void open_device(const Options& options);

    uint32_t version_;
    bool has_addresses_ = version_ >= VK_API_VERSION_1_2;
    Kernel twice_;
    std::vector<std::function<void()>> owned_;
};

// Open, and gone once it is closed.
std::FILE* scratch_file();

// Throws unless the words are `factor` times first, first + 1 and so on.
void expect(std::span<const uint32_t> words, uint32_t factor, uint32_t first = 1);

// A program that is right, or that makes one mistake and must earn this finding.
struct Case {
    Case(const char* group, std::string name, std::string finding, std::function<void(bool)> run);

    std::string group;
    std::string name;
    std::string finding; // "none" if it has no wrong twin.
    std::function<void(bool is_wrong)> run;
};

std::vector<Case>& cases();

} // namespace rig

// Each file of cases defines `group`.
#define CASE(name, finding)                                                                        \
    void name(bool);                                                                               \
    const ::rig::Case name##_case{group, #name, finding, name};                                    \
    void name([[maybe_unused]] bool is_wrong)
