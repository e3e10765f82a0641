// Colour, questions and a line of progress, each only where there is a terminal to want it.
#pragma once

#include "tools/runner/text.hpp"

#include <chrono>

namespace runner {

enum class Colour { plain = 0, red = 31, green = 32, yellow = 33, dim = 2, bold = 1 };

bool is_terminal(int descriptor);

// The text as it is, unless standard output is a terminal and NO_COLOR is unset or empty.
std::string paint(Colour colour, std::string_view text);

// Green for a pass, yellow for a skip, and red for the rest.
Colour colour_of(int status);

// Asks, and takes anything but yes for no.
bool confirm(std::string_view question);

// "Building 12 of 80…" on standard error: one changing line on a terminal, and a line now and then
// elsewhere. Quick work shows nothing.
class Meter {
public:
    Meter() = default;
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter() { clear(); }

    void show(std::string_view text);

    // Call this before printing anything else.
    void clear();

private:
    std::chrono::steady_clock::time_point quiet_since_ = std::chrono::steady_clock::now();
    bool is_showing_ = false;
};

} // namespace runner
