// The terminal while `watch` has it: pages go out, and single keys come in.
#pragma once

#include "tools/runner/terminal.hpp"

#include <uv.h>

#include <array>
#include <functional>
#include <optional>

namespace runner {

struct Line {
    std::string text;
    Colour colour = Colour::plain;
};

struct Page {
    std::vector<Line> head;
    std::vector<Line> body; // Only this scrolls.
    std::vector<Line> foot;
    std::optional<std::size_t> focus; // A line of the body that must be in sight.
    bool is_passing = false;          // Soon replaced, so not worth printing to a log.
};

// The arrow keys come as k and j, Enter as \n, and Escape alone as itself.
std::string keys_in(std::string_view bytes);

// How many rows the line takes, once the terminal has wrapped it.
std::size_t rows_of(std::string_view line, std::size_t width);

// Without a terminal, it prints one page after another, and reads keys from a pipe.
class Screen {
public:
    // The loop must have closed its handles before this is destroyed.
    Screen(uv_loop_t& loop, std::function<void(char)> on_key);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    void take();
    void give_back(); // Leaves the terminal as it was found.

    void draw(const Page& page);
    void scroll(int lines);
    void scroll_to_top() { top_ = 0; }

private:
    std::string body_within(const Page& page, std::size_t rows, std::size_t width,
                            std::size_t& end);

    std::function<void(char)> on_key_;
    uv_any_handle input_{};
    uv_handle_type input_kind_;
    std::array<char, 256> block_{};
    std::size_t top_ = 0;
    bool is_full_screen_ = is_terminal(1);
    bool is_taken_ = false;
};

} // namespace runner
