// Buffers and memory as the host checks know them, and the words for them in a finding.
#pragma once

#include "tools/inspector/host/past.hpp"
#include "tools/inspector/host/shadow.hpp"

namespace inspector::host {

// The uses of some bytes that the CPU has not yet waited for.
struct Unfinished {
    std::optional<Past> write;
    std::vector<Past> reads; // Since the write.
};

// Results on their way to the CPU.
struct Parcel {
    Past write;
    Range range;
    Shadow::Tag tag = 0; // 0 until its batch has run.
};

// The queue family that wrote some bytes of a buffer that is not shared.
struct Owner {
    std::shared_ptr<const Use> write;
    uint32_t family = 0;
    std::optional<uint32_t> released_to;
    Moment released_in;
    std::optional<Past> acquire;
};

struct Memory {
    std::string name;
    VkDeviceMemory handle{};
    uint64_t size = 0;
    bool is_coherent = false;
    bool holds_an_image = false; // One that is not followed.
    bool is_an_image = false;    // It is no allocation, but stands for the texels of one that is.
    enum { never_mapped, mapped, unmapped } mapping = never_mapped;
    Range mapped_range;
    uint64_t overrun_from = 0;
    std::unique_ptr<Shadow> shadow; // Null if the CPU may not map it.
    std::vector<std::weak_ptr<Buffer>> buffers;

    RangeMap<Unfinished> unfinished;
    trace::Freshness freshness;
    RangeMap<Owner> owners;
    std::vector<Parcel> parcels; // Oldest first.
    Shadow::Tag last_tag = 0;
};

struct Buffer {
    std::string name;
    uint64_t size = 0;
    bool is_shared = false;
    bool has_unfollowed_usage = false; // Commands that the inspector does not know can reach it.
    std::shared_ptr<Memory> memory;
    Range range;          // Of the memory.
    uint64_t address = 0; // Once the program has asked for it.
};

// Such as `bytes 0 to 255 of buffer "input"`.
std::string describe(const Memory& memory, Range bytes, const Buffer* buffer = nullptr);
std::string describe(const Use& use, Range bytes);

// Such as "vkCmdDispatch 2 of submission 1, at binding 0 (Input)".
std::string describe(const Use& use);

// The buffer's name, or else the memory's. One finding of each kind is made about each.
const std::string& subject_of(const Use& use);

} // namespace inspector::host
