// Preloaded beside io_detour.c. The guard lives on SIGSEGV and SIGTRAP, so a program may neither
// block those nor put its own handlers in front.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "tools/inspector/io_detour.h"

#include <dlfcn.h>
#include <signal.h>

InspectorSigaction inspector_sigaction = NULL; // The layer sets it.

#define REAL(name)                                                                                 \
    static __typeof__(name)* _Atomic real;                                                         \
    if (real == NULL) {                                                                            \
        real = __extension__(__typeof__(name)*) dlsym(RTLD_NEXT, #name);                           \
    }

static const sigset_t* without_ours(int how, const sigset_t* set, sigset_t* copy) {
    if (set == NULL || how == SIG_UNBLOCK) {
        return set;
    }
    *copy = *set;
    sigdelset(copy, SIGSEGV);
    sigdelset(copy, SIGTRAP);
    return copy;
}

int sigprocmask(int how, const sigset_t* set, sigset_t* earlier) {
    REAL(sigprocmask)
    return real(how, without_ours(how, set, &(sigset_t){0}), earlier);
}

int pthread_sigmask(int how, const sigset_t* set, sigset_t* earlier) {
    REAL(pthread_sigmask)
    return real(how, without_ours(how, set, &(sigset_t){0}), earlier);
}

int sigaction(int number, const struct sigaction* wanted, struct sigaction* earlier) {
    REAL(sigaction)
    const bool is_kept =
        inspector_sigaction != NULL && inspector_sigaction(number, wanted, earlier);
    return is_kept ? 0 : real(number, wanted, earlier);
}

sighandler_t signal(int number, sighandler_t handler) {
    REAL(signal)
    struct sigaction action = {.sa_handler = handler};
    const bool is_kept =
        inspector_sigaction != NULL && inspector_sigaction(number, &action, &action);
    return is_kept ? action.sa_handler : real(number, handler);
}
