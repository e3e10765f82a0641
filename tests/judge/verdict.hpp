// How a check ends. The first failure ends it, so that a student has one thing to read.
#pragma once

#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <string>

namespace judge {

struct Verdict {
    toolchain::Status status = toolchain::passed;
    std::string headline; // What is wrong, in a few words.
    std::string detail;   // Where and why. It is wrapped and indented for the reader.
    std::string input;    // The input that showed it.
    std::string repeat;   // A plain command that shows it again.
    std::string picture;  // The file that shows which invocation touched what, if there is one.
};

Verdict& verdict();

// The best that a program can get when the inspector does not load.
Verdict partly_checked();

// Records the verdict, with the input of the latest run, and ends the test case.
[[noreturn]] void conclude(Verdict ending);

template <typename... Arguments>
[[noreturn]] void fail(std::string headline, fmt::format_string<Arguments...> detail,
                       Arguments&&... arguments) {
    conclude({toolchain::failed, std::move(headline),
              fmt::format(detail, std::forward<Arguments>(arguments)...)});
}

template <typename... Arguments>
void require(bool condition, std::string_view headline, fmt::format_string<Arguments...> detail,
             Arguments&&... arguments) {
    if (!condition) {
        fail(std::string{headline}, detail, std::forward<Arguments>(arguments)...);
    }
}

// The verdict as the student reads it.
std::string describe(const Verdict& verdict, const std::string& name);

} // namespace judge
