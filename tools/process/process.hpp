// Starting other programs, for the runner and the checks.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace process {

using Environment = std::map<std::string, std::string>;

Environment current_environment();

struct Command {
    std::vector<std::string> words;
    Environment environment = current_environment();
    std::chrono::milliseconds time_limit{0}; // Zero is no limit.
    std::size_t output_limit = SIZE_MAX;     // For everything captured, together.
    // If set, a named pipe is made for this place, and what is written to it is captured as `side`.
    std::filesystem::path side_channel;
    bool outlives_interruption = false; // Otherwise Ctrl-C ends this program after the child.
    // How long it gets, once it is asked to end, to stop what it started itself.
    std::chrono::milliseconds grace{500};
    std::stop_token cancellation;
    std::optional<std::stop_token> cue; // See waiting.hpp.
    std::filesystem::path working_directory;
    std::function<void(std::string_view)> on_line; // For each line captured, as it comes.
    bool is_chatter = false;                       // Attached, its output goes to standard error.
};

enum class Ending { exited, signalled, timed_out, flooded, interrupted, not_started };

struct Outcome {
    Ending ending = Ending::exited;
    int code = 0; // The exit status or the signal.
    std::string out;
    std::string err; // For `not_started`, the reason.
    std::string side;

    [[nodiscard]] bool succeeded() const { return ending == Ending::exited && code == 0; }
};

// Runs a command with no input and captures its output. Nothing that it starts outlives it.
// Several threads may each do so at once.
Outcome capture(const Command& command);

// Runs a command on this program's own terminal.
Outcome run_attached(const Command& command);

// Replaces this program by another, or else runs that and returns its status.
int hand_over(std::vector<std::string> words);

// The words as a POSIX shell would need them typed.
std::string shell_text(const std::vector<std::string>& words);

} // namespace process
