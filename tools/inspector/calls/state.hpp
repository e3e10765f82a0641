// What a hook must remember about one object, from one call to a later one.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>

namespace inspector::calls {

// Only the lookup is locked: Vulkan forbids changing one object from two threads at once.
template <typename State>
State& state_of(uint64_t id) {
    struct All {
        std::mutex mutex;
        std::map<uint64_t, State> by_id;
    };
    static auto* const all = new All; // Never destroyed, like the log.
    const std::scoped_lock lock{all->mutex};
    return all->by_id[id];
}

} // namespace inspector::calls
