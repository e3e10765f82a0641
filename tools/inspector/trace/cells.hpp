// Who last touched each number in memory.
#pragma once

#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::trace {

// Two of a kind stand for all: if they are as far apart as any, a newcomer cannot be close to both.
using Witnesses = std::array<Time, 2>;

struct Cell {
    Time write = 0;      // An atomic that resets it counts as one.
    Witnesses reads{};   // Since the write.
    Witnesses atomics{}; // The same, for those that change it.
};

// The cells of one allocation or image. Only those that are touched take room.
class Cells {
public:
    Cell& operator[](uint64_t number) {
        const uint64_t page = number / page_size;
        if (page >= pages_.size() || pages_[page].empty()) [[unlikely]] {
            pages_.resize(std::max<uint64_t>(pages_.size(), page + 1));
            pages_[page].resize(page_size);
        }
        return pages_[page][number % page_size];
    }

private:
    static constexpr uint64_t page_size = 256;
    std::vector<std::vector<Cell>> pages_;
};

} // namespace inspector::trace
