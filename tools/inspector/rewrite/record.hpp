// What a rewritten shader leaves in memory. The shader knows these buffers by their addresses, so
// the program's descriptors and layouts stay as they are.
#pragma once

#include <cstdint>

namespace inspector::trace {

// One step of one invocation. A record's place in the trace is its time.
struct Record {
    uint32_t invocation; // Counted through the whole dispatch, a workgroup at a time.
    uint32_t site_and_fault;
    uint32_t
        offset; // In bytes or texels. After a fault, the index. For a barrier, its loops' turns.
    uint32_t element; // A descriptor, an Extent or a subgroup. After a fault, the length.

    static constexpr uint32_t fault_shift = 24;

    [[nodiscard]] uint32_t site() const { return site_and_fault & ((1U << fault_shift) - 1); }

    // 0, or which of the site's indices was out of range, from 1.
    [[nodiscard]] uint32_t fault() const { return site_and_fault >> fault_shift; }
};

// The first invocation of each dispatch writes one.
struct Launch {
    uint32_t first_record;
    uint32_t serial;
    uint32_t groups_x;
    uint32_t groups_y;
};

struct Control {
    uint32_t records;  // How many have been asked for, which may be more than there is room for.
    uint32_t launches; // The same.
    uint32_t first_record; // These three are set by commands before each dispatch.
    uint32_t serial;
    uint32_t first_group;
};

// For one batch. Each array has one more slot, which takes whatever does not fit.
constexpr uint32_t most_records = 48U << 20;
constexpr uint32_t most_launches = 1U << 16;

// A buffer that pointers may reach. Their table is in order, and its entry 0 is no buffer.
struct Extent {
    uint64_t address;
    uint32_t size;
    uint32_t room_outside; // What a pointer gets if it is past this buffer, and before the next.
};

constexpr uint32_t table_size = 256;

struct Addresses {
    uint64_t control = 0;
    uint64_t launches = 0;
    uint64_t records = 0;
    uint64_t table = 0;
};

} // namespace inspector::trace
