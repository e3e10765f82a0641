// A run that `watch` started before the save gets as far as its device or its context, and waits.
#pragma once

#include "tools/inspector/switches.hpp"
#include "tools/process/waiting.hpp"

#include <cstdlib>

namespace inspector {

// Only the first call waits.
inline void wait_if_on_cue() {
    static const bool is_needed = std::getenv(cue_variable) == nullptr || process::await_cue();
    if (!is_needed) {
        std::_Exit(EXIT_FAILURE);
    }
}

} // namespace inspector
