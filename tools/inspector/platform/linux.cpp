// A fault is a SIGSEGV, and the processor's trap flag makes a SIGTRAP after one step. Both signals
// are shared with the program: ours run first, and pass on what is not theirs.

#include "tools/inspector/platform/platform.hpp"
#include "tools/inspector/platform/preload.h"
#include "tools/inspector/report.hpp"
#include "tools/inspector/switches.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <new>

namespace inspector::platform {
namespace {

constexpr greg_t trap_flag = 0x100;
constexpr greg_t fault_was_a_write = 0x2;

// Far from where Linux puts a program, its heap and its libraries.
constexpr uintptr_t usual_place = 0x2000'0000'0000;

using SignalHandler = void (*)(int, siginfo_t*, void*);

struct Shared {
    std::atomic<SignalHandler> ours;
    struct sigaction programs {};
};

std::array<Shared, NSIG> signals;
Handlers given;

// The program's sigaction comes here first, by way of preload.c.
bool keep_for_later(int signal, const struct sigaction* wanted, struct sigaction* earlier) {
    if (signal != SIGSEGV && signal != SIGTRAP) {
        return false;
    }
    Shared& shared = signals[static_cast<std::size_t>(signal)];
    if (shared.ours == nullptr || (wanted != nullptr && wanted->sa_sigaction == shared.ours)) {
        return false;
    }
    const struct sigaction before = shared.programs;
    if (wanted != nullptr) {
        shared.programs = *wanted;
    }
    if (earlier != nullptr) {
        *earlier = before;
    }
    return true;
}

int open_destination() noexcept {
    const char* const path = std::getenv(findings_variable);
    constexpr mode_t owner_only = 0600;
    return path != nullptr ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, owner_only)
                           : STDERR_FILENO;
}

// Opened when the layer loads, since a signal handler could not do it.
const int destination = open_destination();

void take_signal(int signal, SignalHandler handler) {
    Shared& shared = signals[static_cast<std::size_t>(signal)];
    struct sigaction ours {};
    ours.sa_sigaction = handler;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    struct sigaction found {};
    sigaction(signal, &ours, &found);
    if (found.sa_sigaction != handler) {
        shared.programs = found;
    }
    shared.ours = handler;
}

// To whatever the program last asked for.
void pass_on(int signal, siginfo_t* info, void* context) {
    Shared& shared = signals[static_cast<std::size_t>(signal)];
    const struct sigaction action = shared.programs;
    if ((static_cast<unsigned>(action.sa_flags) & SA_RESETHAND) != 0) {
        shared.programs = {};
    }
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        shared.ours = nullptr;
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    } else if ((action.sa_flags & SA_SIGINFO) != 0) {
        action.sa_sigaction(signal, info, context);
    } else {
        action.sa_handler(signal);
    }
}

Registers registers_in(const mcontext_t& machine) {
    // The wider vector registers follow the plain ones, whose last bytes say how far.
    _fpx_sw_bytes more{};
    const auto* const vectors = reinterpret_cast<const std::byte*>(machine.fpregs);
    std::memcpy(&more, vectors + sizeof *machine.fpregs - sizeof more, sizeof more);
    return {std::as_bytes(std::span{machine.gregs}),
            {vectors, more.magic1 == FP_XSTATE_MAGIC1 ? more.xstate_size : sizeof *machine.fpregs}};
}

void on_fault(int signal, siginfo_t* info, void* context) {
    const int error = errno;
    mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
    const bool is_read = (machine.gregs[REG_ERR] & fault_was_a_write) == 0;
    const AfterFault next = info->si_code == SEGV_ACCERR
                                ? given.on_fault(info->si_addr, is_read, registers_in(machine))
                                : AfterFault::not_ours;
    if (next == AfterFault::not_ours) {
        pass_on(signal, info, context);
    } else if (next == AfterFault::take_one_step) {
        machine.gregs[REG_EFL] |= trap_flag;
    }
    errno = error;
}

void on_trap(int signal, siginfo_t* info, void* context) {
    mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
    if ((machine.gregs[REG_EFL] & trap_flag) == 0) {
        pass_on(signal, info, context);
        return;
    }
    machine.gregs[REG_EFL] &= ~trap_flag;
    given.after_step(registers_in(machine));
}

} // namespace

Views map_twice(std::size_t size) {
    void* const own = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    // From an old size of 0, mremap makes a second mapping of the same pages.
    void* const programs = own != MAP_FAILED ? mremap(own, 0, size, MREMAP_MAYMOVE) : MAP_FAILED;
    if (programs == MAP_FAILED) {
        munmap(own, size);
        throw std::bad_alloc{};
    }
    return {static_cast<std::byte*>(programs), static_cast<std::byte*>(own)};
}

void unmap(Views views, std::size_t size) {
    unmap(views.programs, size);
    unmap(views.own, size);
}

std::byte* map_in_the_usual_place(std::size_t size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void* const pages = mmap(reinterpret_cast<void*>(usual_place), size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        return nullptr;
    }
    // Large pages save a long trace many faults, and would cost a short one more than they save.
    if (constexpr std::size_t small = 4 << 20; size > small) {
        madvise(static_cast<std::byte*>(pages) + small, size - small, MADV_HUGEPAGE);
    }
    return static_cast<std::byte*>(pages);
}

void unmap(std::byte* pages, std::size_t size) {
    munmap(pages, size);
}

bool can_close_pages() {
    return true;
}

void close_pages(std::byte* pages, std::size_t size) {
    mprotect(pages, size, PROT_NONE);
}

void open_pages(std::byte* pages, std::size_t size) {
    mprotect(pages, size, PROT_READ | PROT_WRITE);
}

bool is_being_debugged() {
    std::ifstream status{"/proc/self/status"};
    std::string word;
    while (status >> word && word != "TracerPid:") {
    }
    return status >> word && word != "0";
}

void set_handlers(const Handlers& handlers) {
    given = handlers;
    if (void* const hook = dlsym(RTLD_DEFAULT, "inspector_detour")) {
        *static_cast<InspectorDetour*>(hook) = handlers.detour;
    }
    if (void* const hook = dlsym(RTLD_DEFAULT, "inspector_sigaction")) {
        *static_cast<InspectorSigaction*>(hook) = keep_for_later;
    }
    pthread_atfork(handlers.before_fork, handlers.after_fork, handlers.after_fork);
}

void take_faults() {
    take_signal(SIGSEGV, on_fault);
    take_signal(SIGTRAP, on_trap);
}

} // namespace inspector::platform

void inspector::send_record(std::string_view record) {
    // One write, so that it cannot mingle with another thread's or with validation's.
    while (write(platform::destination, record.data(), record.size()) < 0 && errno == EINTR) {
    }
}
