// Pages that notice when the program reads them.
#pragma once

#include "tools/inspector/range.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace inspector::host {

// What the program finds in place of a result that has not reached it. As a float it is a NaN.
constexpr uint32_t withheld_word = 0xFFDE'AD01;

struct Tripwire {
    Range range;
    std::string record;          // The finding, ready to send.
    bool is_for_any_use = false; // Otherwise only reading a withheld word sets it off.
};

class GuardedPages {
public:
    // Throws std::bad_alloc.
    explicit GuardedPages(std::size_t size);
    GuardedPages(const GuardedPages&) = delete;
    GuardedPages& operator=(const GuardedPages&) = delete;
    ~GuardedPages();

    // Two addresses of the same bytes. Only the first is guarded.
    [[nodiscard]] std::byte* programs_view() const { return programs_view_; }
    [[nodiscard]] std::byte* own_view() const { return own_view_; }

    // Replaces the tripwires. Where two overlap, the earlier speaks.
    void watch(std::vector<Tripwire> tripwires);

private:
    std::size_t size_;
    std::byte* programs_view_ = nullptr;
    std::byte* own_view_ = nullptr;
};

// The same bytes by an address that sets off no tripwire.
const void* unguarded(const void* bytes);

} // namespace inspector::host
