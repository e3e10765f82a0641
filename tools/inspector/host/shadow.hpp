// The CPU's copy of one allocation: in effect, a cache that does nothing unless it is told to.
// It works in words of four bytes.
#pragma once

#include "tools/inspector/host/guard.hpp"
#include "tools/inspector/trace/freshness.hpp"

#include <memory>
#include <optional>
#include <span>

namespace inspector::host {

void make_fresh(std::span<uint32_t> words);

class Shadow {
public:
    // Tells one write's withheld words from another's. Never 0.
    using Tag = uint32_t;

    // `device` is the real memory, mapped for good. Throws std::bad_alloc.
    explicit Shadow(std::span<uint32_t> device);

    [[nodiscard]] GuardedPages& pages() { return pages_; }

    // From the first to the last word that the CPU has changed, and not yet sent or forgotten.
    [[nodiscard]] Range changes(Range bytes) const;
    void send_changes(Range bytes) { settle_changes(bytes, true); }
    void forget_changes(Range bytes) { settle_changes(bytes, false); }

    // Whether the CPU has changed the bytes just after this offset, which may be the allocation's end.
    [[nodiscard]] bool is_overrun(uint64_t end) const;

    // Finds what the GPU has changed, and poisons the CPU's copy of it. Returns first to last.
    Range withhold(Range bytes, Tag tag);
    void deliver(Range bytes, Tag tag);
    [[nodiscard]] bool withholds(Range bytes, Tag tag) const;

    // As the GPU has them.
    [[nodiscard]] std::span<const uint32_t> words() const { return known_; }
    [[nodiscard]] std::optional<uint32_t> word_at(uint64_t offset) const;

private:
    void settle_changes(Range bytes, bool send);
    void deliver_bytes_at_once(Range bytes);
    [[nodiscard]] Range words_touching(Range bytes) const;
    [[nodiscard]] bool is_changed(std::size_t word) const;
    [[nodiscard]] bool is_plainly_unchanged(Range words) const;

    std::span<uint32_t> device_;
    GuardedPages pages_;
    std::span<uint32_t> host_;
    std::vector<uint32_t> known_;        // What `device_` held when we last looked.
    std::vector<std::vector<Tag>> tags_; // By block. Empty for one that has withheld nothing.
};

} // namespace inspector::host
