// The C library's functions as an inspected program must have them, preloaded. A system call that
// meets a closed page raises no signal: it fails. So input and output go to the same bytes by another
// address. And the guard lives on SIGSEGV and SIGTRAP, so a program may not block or take those.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#undef _FORTIFY_SOURCE

#include "tools/inspector/platform/preload.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#undef fread_unlocked
#undef fwrite_unlocked

// The layer sets these.
InspectorDetour inspector_detour = NULL;
InspectorSigaction inspector_sigaction = NULL;

// Declares `real`, the C library's function of that name.
#define REAL(name)                                                                                 \
    static __typeof__(name)* _Atomic real;                                                         \
    if (real == NULL) {                                                                            \
        real = __extension__(__typeof__(name)*) dlsym(RTLD_NEXT, #name);                           \
    }

static void* to_fill(void* bytes, size_t size) {
    return inspector_detour != NULL ? (void*)inspector_detour(bytes, size, false) : bytes;
}

static const void* to_send(const void* bytes, size_t size) {
    return inspector_detour != NULL ? inspector_detour(bytes, size, true) : bytes;
}

enum { most_parts = 16 };

static const struct iovec* each(const struct iovec* parts, int count, bool is_sent,
                                struct iovec* copy) {
    if (inspector_detour == NULL || count > most_parts) {
        return parts;
    }
    for (int i = 0; i < count; ++i) {
        copy[i].iov_base = (void*)inspector_detour(parts[i].iov_base, parts[i].iov_len, is_sent);
        copy[i].iov_len = parts[i].iov_len;
    }
    return copy;
}

#define EACH(is_sent) each(parts, count, is_sent, (struct iovec[most_parts]){0})

// Defines `name`, to call the C library's function of that name with `arguments`.
#define DETOUR(Result, name, parameters, arguments)                                                \
    Result name parameters {                                                                       \
        REAL(name)                                                                                 \
        return real arguments;                                                                     \
    }

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
// clang-format off
DETOUR(ssize_t, read, (int file, void* to, size_t n), (file, to_fill(to, n), n))
DETOUR(ssize_t, write, (int file, const void* from, size_t n), (file, to_send(from, n), n))
DETOUR(ssize_t, pread, (int file, void* to, size_t n, off_t at), (file, to_fill(to, n), n, at))
DETOUR(ssize_t, pread64, (int file, void* to, size_t n, off64_t at), (file, to_fill(to, n), n, at))
DETOUR(ssize_t, pwrite, (int file, const void* from, size_t n, off_t at), (file, to_send(from, n), n, at))
DETOUR(ssize_t, pwrite64, (int file, const void* from, size_t n, off64_t at), (file, to_send(from, n), n, at))
DETOUR(ssize_t, readv, (int file, const struct iovec* parts, int count), (file, EACH(false), count))
DETOUR(ssize_t, writev, (int file, const struct iovec* parts, int count), (file, EACH(true), count))
DETOUR(ssize_t, recv, (int socket, void* to, size_t n, int flags), (socket, to_fill(to, n), n, flags))
DETOUR(ssize_t, send, (int socket, const void* from, size_t n, int flags), (socket, to_send(from, n), n, flags))
DETOUR(ssize_t, getrandom, (void* to, size_t n, unsigned flags), (to_fill(to, n), n, flags))
DETOUR(size_t, fread, (void* to, size_t size, size_t n, FILE* file), (to_fill(to, size * n), size, n, file))
DETOUR(size_t, fread_unlocked, (void* to, size_t size, size_t n, FILE* file), (to_fill(to, size * n), size, n, file))
DETOUR(size_t, fwrite, (const void* from, size_t size, size_t n, FILE* file), (to_send(from, size * n), size, n, file))
DETOUR(size_t, fwrite_unlocked, (const void* from, size_t size, size_t n, FILE* file), (to_send(from, size * n), size, n, file))
// What _FORTIFY_SOURCE makes of read and fread.
DETOUR(ssize_t, __read_chk, (int file, void* to, size_t n, size_t room), (file, to_fill(to, n), n, room))
DETOUR(size_t, __fread_chk, (void* to, size_t room, size_t size, size_t n, FILE* file), (to_fill(to, size * n), room, size, n, file))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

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

// Validation 1.4 announces its log on standard output, which belongs to the program.
int printf(const char* format, ...) {
    static const char notice[] = "Validation Layer Info - Logging validation error to ";
    va_list arguments;
    va_start(arguments, format);
    const char* const text = strcmp(format, "%s") == 0 ? va_arg(arguments, const char*) : NULL;
    va_end(arguments);
    if (text != NULL && strncmp(text, notice, sizeof notice - 1) == 0) {
        return 0;
    }
    va_start(arguments, format);
    const int length = vprintf(format, arguments);
    va_end(arguments);
    return length;
}
