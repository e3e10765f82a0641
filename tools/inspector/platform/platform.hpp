// All that the inspector asks of the operating system, and report.hpp's send_record(). linux.cpp
// gives it on x86-64 Linux. On any other platform, elsewhere.cpp does without.
#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace inspector::platform {

constexpr std::size_t page_size = 4096;

// Two addresses of the same pages.
struct Views {
    std::byte* programs = nullptr;
    std::byte* own = nullptr;
};

// Throws std::bad_alloc.
Views map_twice(std::size_t size);
void unmap(Views views, std::size_t size);

// Untouched pages, in the same place in every run if that is free. Null if there are none.
std::byte* map_in_the_usual_place(std::size_t size);
void unmap(std::byte* pages, std::size_t size);

// Touching a closed page is a fault.
bool can_close_pages();
void close_pages(std::byte* pages, std::size_t size);
void open_pages(std::byte* pages, std::size_t size);

bool is_being_debugged();

// The bytes of the plain registers, and of the vector registers.
using Registers = std::array<std::span<const std::byte>, 2>;

enum class AfterFault { not_ours, go_on, take_one_step };

// These are called from signal handlers, or from inside the C library.
struct Handlers {
    AfterFault (*on_fault)(const void* address, bool is_read, const Registers& registers);
    void (*after_step)(const Registers& registers);
    // Returns where a system call is to find these bytes, since a closed page would make it fail.
    const void* (*detour)(const void* bytes, std::size_t size, bool is_read);
    void (*before_fork)();
    void (*after_fork)();
};

// Call the first once, and the second before closing pages, in case the program took them back.
void set_handlers(const Handlers& handlers);
void take_faults();

} // namespace inspector::platform
