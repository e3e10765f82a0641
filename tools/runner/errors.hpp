// The two ways in which a command cannot be carried out. Both end it with status 2.
#pragma once

#include <stdexcept>

namespace runner {

// It was typed wrongly.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The machine or the checkout is at fault, so the message is followed by a word about `doctor`.
struct SetupError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace runner
