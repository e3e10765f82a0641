// The guard on x86-64 Linux. A page with a tripwire is made inaccessible, so that touching it
// raises SIGSEGV. If the touch was innocent, the page is opened for that one instruction, and the
// processor's trap flag brings us back to close it. System calls go round by io_detour.c.

#include "tools/inspector/host/guard.hpp"
#include "tools/inspector/host/signals_linux.hpp"
#include "tools/inspector/io_detour.h"
#include "tools/inspector/report.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <bitset>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <new>
#include <utility>

namespace inspector::host {
namespace {

constexpr std::size_t page_size = 4096;
constexpr greg_t trap_flag = 0x100;
constexpr greg_t fault_was_a_write = 0x2;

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
        for (pthread_t nobody{}; !holder_.compare_exchange_weak(nobody, pthread_self());) {
            nobody = {};
            sched_yield();
        }
    }
    void unlock() { holder_ = pthread_t{}; }
    [[nodiscard]] bool is_mine() const { return holder_ == pthread_self(); }

private:
    std::atomic<pthread_t> holder_{};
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

void protect(std::byte* view, Range pages, int access) {
    mprotect(view + pages.begin, pages.size(), access);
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

Poisoned poisoned_in(const mcontext_t& machine) {
    Poisoned words;
    std::size_t count = 0;
    const auto look = [&](const void* start, std::size_t size) {
        for (std::size_t at = 0; at < size && count < words.size(); at += 4) {
            words[count++] =
                std::memcmp(static_cast<const char*>(start) + at, &withheld_word, 4) == 0;
        }
    };
    look(machine.gregs, sizeof machine.gregs);
    // The wider vector registers follow the plain ones, whose last bytes say how far.
    _fpx_sw_bytes more{};
    const auto* const vectors = reinterpret_cast<const char*>(machine.fpregs);
    std::memcpy(&more, vectors + sizeof *machine.fpregs - sizeof more, sizeof more);
    look(vectors, more.magic1 == FP_XSTATE_MAGIC1 ? more.xstate_size : sizeof *machine.fpregs);
    return words;
}

bool handle_fault(void* address, mcontext_t& machine) {
    const Lock lock{guard->lock};
    auto* const found = region_at(address);
    if (found == nullptr) {
        return false;
    }
    auto& [view, region] = *found;
    const auto offset = static_cast<uint64_t>(static_cast<std::byte*>(address) - view);
    const Range page = pages_of({offset, offset + 1});
    const bool is_read = (machine.gregs[REG_ERR] & fault_was_a_write) == 0;
    const bool is_guilty = judge(region, {offset, offset + 1}, is_read);
    const bool is_refill =
        !is_read && std::ranges::any_of(region.tripwires, [&](const Tripwire& wire) {
            return wire.range.begin <= offset && offset < wire.range.end;
        });
    protect(view, page, PROT_READ | PROT_WRITE);
    if (!is_guilty && !is_refill && region.steps_left > 0 && guard->steps_left > 0) {
        --region.steps_left;
        --guard->steps_left;
        region.stepping = region.stepping.joined(page);
        region.loading = Range{0, region.size}.part(offset, is_read ? widest_load : 0);
        region.poisoned_before = poisoned_in(machine);
        machine.gregs[REG_EFL] |= trap_flag;
    }
    return true;
}

void on_fault(int signal, siginfo_t* info, void* context) {
    const int error = errno;
    if (info->si_code != SEGV_ACCERR || guard->lock.is_mine() ||
        !handle_fault(info->si_addr, static_cast<ucontext_t*>(context)->uc_mcontext)) {
        pass_on(signal, info, context);
    }
    errno = error;
}

void on_trap(int signal, siginfo_t* info, void* context) {
    mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
    greg_t& flags = machine.gregs[REG_EFL];
    if ((flags & trap_flag) == 0) {
        pass_on(signal, info, context);
        return;
    }
    flags &= ~trap_flag;
    const Lock lock{guard->lock};
    for (auto& [view, region] : guard->regions) {
        if (region.stepping.empty()) {
            continue;
        }
        // A load that starts on an innocent word may still have brought a withheld one.
        if ((poisoned_in(machine) & ~region.poisoned_before).any()) {
            judge(region, region.loading, true);
        }
        protect(view, std::exchange(region.stepping, {}), PROT_NONE);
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

// A debugger would stop at each fault, however innocent.
bool is_being_debugged() {
    std::ifstream status{"/proc/self/status"};
    std::string word;
    while (status >> word && word != "TracerPid:") {
    }
    return status >> word && word != "0";
}

void start_guard() {
    guard->is_debugged = is_being_debugged();
    if (void* const hook = dlsym(RTLD_DEFAULT, "inspector_detour")) {
        *static_cast<InspectorDetour*>(hook) = detour;
    }
    const auto unlock = [] { guard->lock.unlock(); };
    pthread_atfork([] { guard->lock.lock(); }, unlock, unlock);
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
    void* const own = mmap(nullptr, size_, PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    // From an old size of 0, mremap makes a second mapping of the same pages.
    void* const programs = own != MAP_FAILED ? mremap(own, 0, size_, MREMAP_MAYMOVE) : MAP_FAILED;
    if (programs == MAP_FAILED) {
        munmap(own, size_);
        throw std::bad_alloc{};
    }
    own_view_ = static_cast<std::byte*>(own);
    programs_view_ = static_cast<std::byte*>(programs);
    const Lock lock{guard->lock};
    guard->regions[programs_view_] = {.size = size_, .own_view = own_view_};
}

GuardedPages::~GuardedPages() {
    const Lock lock{guard->lock};
    guard->regions.erase(programs_view_);
    munmap(programs_view_, size_);
    munmap(own_view_, size_);
}

void GuardedPages::watch(std::vector<Tripwire> tripwires) {
    if (guard->is_debugged && !tripwires.empty()) {
        report_not_checked("Under a debugger, a read of results that have not reached the CPU gets "
                           "NaN, and no finding.");
        return;
    }
    const Lock lock{guard->lock};
    Region& region = guard->regions[programs_view_];
    if (!region.tripwires.empty()) {
        protect(programs_view_, {0, size_}, PROT_READ | PROT_WRITE);
    }
    if (!tripwires.empty()) {
        take_signal(SIGSEGV, on_fault);
        take_signal(SIGTRAP, on_trap);
    }
    for (const Tripwire& wire : tripwires) {
        protect(programs_view_, pages_of(wire.range), PROT_NONE);
    }
    region.has_spoken.assign(tripwires.size(), false);
    region.tripwires = std::move(tripwires);
    region.steps_left = steps_for_each_watch;
    region.stepping = {};
}

} // namespace inspector::host
