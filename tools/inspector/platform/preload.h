// What linux.cpp and preload.c agree on.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Given memory that is about to go to the kernel, returns an address of it that is not guarded.
// NOLINTNEXTLINE(modernize-use-using): C reads this too.
typedef const void* (*InspectorDetour)(const void* bytes, size_t size, bool is_read);

// Takes a call of sigaction over, and says whether it did.
struct sigaction; // NOLINT(readability-identifier-naming)
// NOLINTNEXTLINE(modernize-use-using)
typedef bool (*InspectorSigaction)(int signal, const struct sigaction* wanted,
                                   struct sigaction* earlier);
