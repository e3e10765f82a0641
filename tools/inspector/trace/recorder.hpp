// The buffers that rewritten shaders write to, and the commands that keep one dispatch's records
// apart from the next one's. It speaks to the driver itself, below the strict device.
#pragma once

#include "tools/inspector/chain.hpp"
#include "tools/inspector/rewrite/record.hpp"

#include <memory>

namespace inspector::trace {

// vkCreateDevice's structure, with buffer addresses enabled for as long as this lives.
class WithAddresses {
public:
    WithAddresses(VkPhysicalDevice physical_device, const VkDeviceCreateInfo& given);
    WithAddresses(const WithAddresses&) = delete;
    WithAddresses& operator=(const WithAddresses&) = delete;
    ~WithAddresses();

    VkDeviceCreateInfo info;
    bool is_possible = false;
    bool can_borrow_pages = false; // Then the driver takes pages of ours as its memory.

private:
    VkPhysicalDeviceBufferDeviceAddressFeatures own_{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES};
    VkBool32* borrowed_ = nullptr;
    std::vector<const char*> extensions_;
};

struct Run {
    Launch launch;
    std::span<const Record> records;
};

class Recorder {
public:
    // Null if there is not the memory.
    static std::unique_ptr<Recorder> make(VkPhysicalDevice physical_device, VkDevice device,
                                          bool can_borrow_pages);

    explicit Recorder(VkDevice device) : device_{device} {}
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    [[nodiscard]] Addresses addresses() const;

    // To be filled in before a batch whose shaders use pointers.
    [[nodiscard]] std::span<Extent> table() const {
        return {static_cast<Extent*>(table_.mapped), table_size};
    }

    // These go round each traced dispatch. The first returns the dispatch's serial number.
    uint32_t record_start(VkCommandBuffer commands, uint32_t first_group);
    void record_end(VkCommandBuffer commands) const;

    // Between batches: each dispatch that had any invocation, in order. The next batch overwrites them.
    [[nodiscard]] std::vector<Run> runs() const;
    [[nodiscard]] bool is_full() const;
    void clear();

private:
    struct Storage {
        VkBuffer buffer{};
        VkDeviceMemory memory{};
        void* mapped = nullptr;
        uint64_t address = 0;
    };

    bool allocate(VkPhysicalDevice physical_device, Storage& storage, uint64_t size,
                  VkMemoryPropertyFlags preferred, void* pages);
    [[nodiscard]] Control& control() const { return *static_cast<Control*>(control_.mapped); }

    VkDevice device_;
    Storage control_;
    Storage table_;
    Storage log_;                // The launches, and then the records.
    std::span<std::byte> pages_; // If the three are in pages of ours.
    uint32_t serial_ = 0;
};

} // namespace inspector::trace
