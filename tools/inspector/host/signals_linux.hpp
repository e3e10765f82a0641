// Shares SIGSEGV and SIGTRAP with the program. Ours run first, and pass on what is not theirs.
#pragma once

#include <csignal>

namespace inspector::host {

using SignalHandler = void (*)(int, siginfo_t*, void*);

void take_signal(int signal, SignalHandler handler);

// To whatever the program last asked for.
void pass_on(int signal, siginfo_t* info, void* context);

} // namespace inspector::host
