// The buffers, memory, descriptor sets and shaders of a run, rebuilt from the log of calls.
// It keeps what the calls achieved and forgets their order, which a contract leaves free.
#pragma once

#include "tests/judge/setup.hpp"
#include "tests/judge/shader.hpp"

#include <vulkan/vulkan.h>

namespace judge {

using Id = uint64_t; // The log's number for a handle. 0 is the null handle.

struct Buffer {
    uint64_t size = 0;
    uint64_t needed_size = 0;
    uint64_t alignment = 0;
    VkBufferUsageFlags usage = 0;
    Id memory = 0;
    uint64_t offset = 0;
};

struct Memory {
    uint64_t size = 0;
    uint32_t type = 0;
    std::vector<int> bytes; // As the CPU left them, or -1 where it never mapped.
};

// The part of a buffer that a descriptor or a barrier names.
struct Range {
    Id buffer = 0;
    uint64_t offset = 0;
    uint64_t size = 0;

    bool operator==(const Range&) const = default;

    [[nodiscard]] bool overlaps(const Range& other) const {
        return buffer == other.buffer && offset < other.offset + other.size &&
               other.offset < offset + size;
    }
};

struct View {
    Range range;
    VkFormat format{};
};

struct Binding {
    VkDescriptorType type{};
    VkShaderStageFlags stages = 0;
    std::vector<Range> elements;           // An unwritten one has no buffer.
    VkFormat format = VK_FORMAT_UNDEFINED; // Of a texel buffer's view.
};

struct Set {
    Id layout = 0;
    Id pool = 0;
    std::map<uint32_t, Binding> bindings;
};

struct Objects {
    Objects() = default;
    explicit Objects(const std::vector<Json>& calls);

    void replay(const Json& call);

    // Reads {"buffer", "offset", "range"}, and resolves VK_WHOLE_SIZE.
    [[nodiscard]] Range range_of(const Json& range) const;

    // Every place where a buffer held these numbers, as floats, when it was last mapped.
    [[nodiscard]] std::vector<Range> places_of(const std::vector<double>& numbers) const;

    // Ids grow with time, so each map is in the order of creation.
    std::map<Id, Buffer> buffers;
    std::map<Id, Memory> memories;
    std::map<Id, std::map<uint32_t, Binding>> set_layouts;
    std::map<Id, Set> sets;
    std::map<Id, View> views;
    std::map<Id, std::shared_ptr<const Shader>> shaders; // By module, and by pipeline.
};

} // namespace judge
