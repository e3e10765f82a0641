// A page with a tripwire is closed, so that touching it is a fault. If the touch was innocent, the
// page is opened for that one instruction, and then closed again.

#include "tools/inspector/host/guard.hpp"

#include "tools/inspector/platform/platform.hpp"
#include "tools/inspector/report.hpp"

#include <algorithm>
#include <atomic>
#include <bitset>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace inspector::host {
namespace {

using platform::AfterFault;
using platform::page_size;
using platform::Registers;

// A step costs two signals. When the steps run out, an innocent touch leaves its page open.
constexpr int steps_for_each_watch = 1024;
constexpr int steps_for_the_process = 32 * 1024;

// A fault gives only the first byte of a load, and the widest takes this many.
constexpr uint64_t widest_load = 64;

// Which words of the registers hold withheld_word.
using Poisoned = std::bitset<1024>;

struct Region {
    std::size_t size = 0;
    std::byte* own_view = nullptr;
    std::vector<Tripwire> tripwires;
    std::vector<bool> has_spoken;
    int steps_left = 0;
    Range stepping; // The pages that are open for one instruction.
    Range loading;  // What that instruction may read.
    Poisoned poisoned_before;
};

// A mutex may not be used in a signal handler. Whoever holds this touches no guarded page.
class SpinLock {
public:
    void lock() {
        for (Id nobody; !holder_.compare_exchange_weak(nobody, std::this_thread::get_id());) {
            nobody = {};
            std::this_thread::yield();
        }
    }
    void unlock() { holder_ = Id{}; }
    [[nodiscard]] bool is_mine() const { return holder_.load() == std::this_thread::get_id(); }

private:
    using Id = std::thread::id;
    std::atomic<Id> holder_{};
};

struct Guard {
    SpinLock lock;
    std::map<std::byte*, Region> regions; // By the program's view.
    int steps_left = steps_for_the_process;
    bool is_debugged = false;
};

Guard* const guard = new Guard; // Never destroyed, like the chain.

using Lock = std::lock_guard<SpinLock>;

Range pages_of(Range bytes) {
    return {bytes.begin / page_size * page_size,
            (bytes.end + page_size - 1) / page_size * page_size};
}

void close(std::byte* view, Range pages) {
    platform::close_pages(view + pages.begin, pages.size());
}

std::pair<std::byte* const, Region>* region_at(const void* address) {
    auto* const byte = static_cast<std::byte*>(const_cast<void*>(address));
    const auto after = guard->regions.upper_bound(byte);
    if (after == guard->regions.begin()) {
        return nullptr;
    }
    auto& entry = *std::prev(after);
    return byte < entry.first + entry.second.size ? &entry : nullptr;
}

bool holds_withheld_word(const Region& region, Range bytes) {
    for (uint64_t at = bytes.begin / 4 * 4; at < bytes.end; at += 4) {
        if (std::memcmp(region.own_view + at, &withheld_word, 4) == 0) {
            return true;
        }
    }
    return false;
}

// Says whether the access set a tripwire off.
bool judge(Region& region, Range bytes, bool is_read) {
    for (std::size_t i = 0; i < region.tripwires.size(); ++i) {
        const Tripwire& wire = region.tripwires[i];
        if (wire.range.overlaps(bytes) &&
            (wire.is_for_any_use ||
             (is_read && holds_withheld_word(region, bytes.within(wire.range))))) {
            if (!region.has_spoken[i]) {
                region.has_spoken[i] = true;
                send_record(wire.record);
            }
            return true;
        }
    }
    return false;
}

Poisoned poisoned_in(const Registers& registers) {
    Poisoned words;
    std::size_t count = 0;
    for (const auto bytes : registers) {
        for (std::size_t at = 0; at < bytes.size() && count < words.size(); at += 4) {
            words[count++] = std::memcmp(&bytes[at], &withheld_word, 4) == 0;
        }
    }
    return words;
}

AfterFault on_fault(const void* address, bool is_read, const Registers& registers) {
    if (guard->lock.is_mine()) {
        return AfterFault::not_ours;
    }
    const Lock lock{guard->lock};
    auto* const found = region_at(address);
    if (found == nullptr) {
        return AfterFault::not_ours;
    }
    auto& [view, region] = *found;
    const auto offset = static_cast<uint64_t>(static_cast<const std::byte*>(address) - view);
    const Range page = pages_of({offset, offset + 1});
    const bool is_guilty = judge(region, {offset, offset + 1}, is_read);
    const bool is_refill =
        !is_read && std::ranges::any_of(region.tripwires, [&](const Tripwire& wire) {
            return wire.range.begin <= offset && offset < wire.range.end;
        });
    platform::open_pages(view + page.begin, page.size());
    if (is_guilty || is_refill || region.steps_left == 0 || guard->steps_left == 0) {
        return AfterFault::go_on;
    }
    --region.steps_left;
    --guard->steps_left;
    region.stepping = region.stepping.joined(page);
    region.loading = Range{0, region.size}.part(offset, is_read ? widest_load : 0);
    region.poisoned_before = poisoned_in(registers);
    return AfterFault::take_one_step;
}

void after_step(const Registers& registers) {
    const Lock lock{guard->lock};
    for (auto& [view, region] : guard->regions) {
        if (region.stepping.empty()) {
            continue;
        }
        // A load that starts on an innocent word may still have brought a withheld one.
        if ((poisoned_in(registers) & ~region.poisoned_before).any()) {
            judge(region, region.loading, true);
        }
        close(view, std::exchange(region.stepping, {}));
    }
}

const void* detour(const void* bytes, std::size_t size, bool is_read) {
    if (guard->lock.is_mine()) {
        return bytes; // This is our own send_record, or a signal handler that interrupted us.
    }
    const Lock lock{guard->lock};
    auto* const found = region_at(bytes);
    if (found == nullptr) {
        return bytes;
    }
    auto& [view, region] = *found;
    const auto offset = static_cast<uint64_t>(static_cast<const std::byte*>(bytes) - view);
    judge(region, Range{0, region.size}.part(offset, size), is_read);
    return region.own_view + offset;
}

void start_guard() {
    guard->is_debugged = platform::is_being_debugged(); // It would stop at each innocent fault.
    platform::set_handlers(
        {on_fault, after_step, detour, [] { guard->lock.lock(); }, [] { guard->lock.unlock(); }});
}

} // namespace

const void* unguarded(const void* bytes) {
    const Lock lock{guard->lock};
    const auto* const found = region_at(bytes);
    return found != nullptr
               ? found->second.own_view + (static_cast<const std::byte*>(bytes) - found->first)
               : bytes;
}

GuardedPages::GuardedPages(std::size_t size) : size_{pages_of({0, size}).end} {
    static std::once_flag started;
    std::call_once(started, start_guard);
    const platform::Views views = platform::map_twice(size_);
    own_view_ = views.own;
    programs_view_ = views.programs;
    const Lock lock{guard->lock};
    guard->regions[programs_view_] = {.size = size_, .own_view = own_view_};
}

GuardedPages::~GuardedPages() {
    const Lock lock{guard->lock};
    guard->regions.erase(programs_view_);
    platform::unmap({programs_view_, own_view_}, size_);
}

void GuardedPages::watch(std::vector<Tripwire> tripwires) {
    if (!platform::can_close_pages()) {
        if (!std::ranges::all_of(tripwires, &Tripwire::is_for_any_use)) {
            report_not_checked("Mapped memory held results that had not reached the CPU. Only on "
                               "x86-64 Linux can the inspector see whether the program read them.");
        }
        return;
    }
    if (guard->is_debugged && !tripwires.empty()) {
        report_not_checked("Under a debugger, a read of results that have not reached the CPU gets "
                           "NaN, and no finding.");
        return;
    }
    const Lock lock{guard->lock};
    Region& region = guard->regions[programs_view_];
    if (!region.tripwires.empty()) {
        platform::open_pages(programs_view_, size_);
    }
    if (!tripwires.empty()) {
        platform::take_faults();
    }
    for (const Tripwire& wire : tripwires) {
        close(programs_view_, pages_of(wire.range));
    }
    region.has_spoken.assign(tripwires.size(), false);
    region.tripwires = std::move(tripwires);
    region.steps_left = steps_for_each_watch;
    region.stepping = {};
}

} // namespace inspector::host
