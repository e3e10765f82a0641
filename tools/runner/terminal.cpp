#include "tools/runner/terminal.hpp"

#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cstdlib>
#include <iostream>
#include <utility>

namespace runner {

bool is_terminal(int descriptor) {
    const char* const kind = std::getenv("TERM");
    return uv_guess_handle(descriptor) == UV_TTY &&
           (descriptor == 0 || kind == nullptr || kind != std::string_view{"dumb"});
}

std::string paint(Colour colour, std::string_view text) {
    const char* const no_colour = std::getenv("NO_COLOR");
    if (colour == Colour::plain || !is_terminal(1) ||
        (no_colour != nullptr && *no_colour != '\0')) {
        return std::string{text};
    }
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

Colour colour_of(int status) {
    if (status == toolchain::passed) {
        return Colour::green;
    }
    return status == toolchain::skipped ? Colour::yellow : Colour::red;
}

bool confirm(std::string_view question) {
    fmt::print(stderr, "{} [y/N] ", question);
    std::string answer;
    std::getline(std::cin, answer);
    return answer == "y" || answer == "Y" || answer == "yes" || answer == "Yes";
}

void Meter::show(std::string_view text) {
    using namespace std::chrono_literals;
    const auto now = std::chrono::steady_clock::now();
    if (now - quiet_since_ < 3s) {
        return;
    }
    if (is_terminal(2)) {
        is_showing_ = true;
        fmt::print(stderr, "\r\x1b[K{}", text);
    } else {
        quiet_since_ = now;
        fmt::print(stderr, "{}\n", text);
    }
}

void Meter::clear() {
    if (std::exchange(is_showing_, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

} // namespace runner
