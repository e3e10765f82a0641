// Which words of an allocation nothing has written yet.
#pragma once

#include "tools/inspector/range.hpp"

#include <span>
#include <vector>

namespace inspector::trace {

// What new memory holds. As a float it is a NaN, and as a count it is far from 0.
constexpr uint32_t fresh_word = 0xFFDE'AD02;

class Freshness {
public:
    Freshness() = default;

    // `from_the_cpu` is the memory as the CPU left it before the batch, if the CPU can map it.
    Freshness(uint64_t size, std::span<const uint32_t> from_the_cpu)
        : is_written_((size + 3) / 4), from_the_cpu_{from_the_cpu} {}

    [[nodiscard]] bool is_fresh(uint64_t word) const {
        return word < is_written_.size() && !is_written_[word] &&
               (from_the_cpu_.empty() || from_the_cpu_[word] == fresh_word);
    }

    [[nodiscard]] bool has_fresh(Range bytes) const;
    [[nodiscard]] bool is_all_fresh(Range bytes) const;
    void write(Range bytes) { mark(bytes, true); }
    void forget(Range bytes) { mark(bytes, false); }

    // A copy of undefined bytes is harmless, and is undefined too.
    void copy(const Freshness& source, uint64_t from, Range to);

private:
    void mark(Range bytes, bool is_written);
    [[nodiscard]] Range words_of(Range bytes) const;

    std::vector<bool> is_written_; // By the GPU.
    std::span<const uint32_t> from_the_cpu_;
};

} // namespace inspector::trace
