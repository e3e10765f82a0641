#include "tools/runner/terminal.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cstdlib>

namespace runner {

std::string paint(Colour colour, std::string_view text) {
    const char* const no_colour = std::getenv("NO_COLOR");
    if (uv_guess_handle(1) != UV_TTY || (no_colour != nullptr && *no_colour != '\0')) {
        return std::string{text};
    }
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

} // namespace runner
