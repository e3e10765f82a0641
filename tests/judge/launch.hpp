// Starting the program on an input. A check judges its runs one by one, in its own order, but may
// say which are coming, so that they go on side by side.
//
// A check that is on cue starts before the student has saved the shader. The runs that it names by
// then get as far as their device, and wait there. They are of a copy of the program, in a folder
// that has no shaders until the cue, so none of them can read an old one.
#pragma once

#include "tests/judge/setup.hpp"

namespace judge {

struct Input {
    std::string description;                  // For the verdict, such as "65 numbers".
    std::vector<std::string> arguments;       // The name of one of `files` becomes its path.
    std::map<std::string, std::string> files; // Names and contents.
    process::Environment environment;
    bool is_counted = false;          // Then the run has counts of its shaders' accesses.
    bool needs_the_inspector = false; // It makes something happen, so a repeat needs it too.

    bool operator==(const Input&) const = default;
};

struct Launch {
    std::filesystem::path folder; // It holds the input's files.
    std::vector<std::string> words;
    Trace trace;

    [[nodiscard]] std::filesystem::path picture() const { return folder / "accesses.svg"; }
    [[nodiscard]] std::filesystem::path counts() const { return folder / "counts.jsonl"; }
};

// Starts a run as soon as a core is free, unless one on this input is already waiting to be taken.
void start_early(const Input& input);

// Takes the run that was started early on this input, or makes one now.
Launch launch(const Input& input);

// Stops the runs that nobody took, and removes their files.
void abandon_early_starts();

} // namespace judge
