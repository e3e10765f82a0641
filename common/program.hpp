/// \file
/// The frame around every program: its command line and its exit status. Plumbing.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace vkw {

/// One argument that a program may be given.
struct Argument {
    std::string name;    ///< Such as `FILE`, `--flag` or `--size N`. A last name may end in `...`.
    std::string meaning; ///< One line for `--help`.
};

/// What `--help` says.
struct Usage {
    std::string summary;             ///< What the program does.
    std::vector<Argument> arguments; ///< In order. Each may be left out.
};

/// What was on the command line.
struct Options {
    std::string device;                 ///< The value of `--device`, or empty.
    std::vector<std::string> arguments; ///< The rest, in order, but for the flags.
    std::vector<std::string> flags;     ///< The flags that were given.
    std::map<std::string, std::string>
        values; ///< The options that were given, each with its value.

    /// Whether this flag or option was given.
    [[nodiscard]] bool has(std::string_view flag) const;

    /// Whether `--device` allows this device: by its index, by part of its name, or by silence.
    [[nodiscard]] bool allows_device(std::size_t index, std::string_view name) const;

    /// The argument at `index`, or `fallback` if it was left out.
    [[nodiscard]] std::string text(std::size_t index, const std::string& fallback) const;

    /// The argument at `index` as a whole number from 1 up, or `fallback` if it was left out.
    [[nodiscard]] std::uint32_t count(std::size_t index, std::uint32_t fallback) const;

    /// The same, for a whole number from `least` to `most`.
    [[nodiscard]] std::uint32_t whole(std::size_t index, std::uint32_t fallback,
                                      std::uint32_t least, std::uint32_t most) const;

    /// The value of an option such as `--output`, or `fallback` if it was left out.
    [[nodiscard]] std::string text(const std::string& option, const std::string& fallback) const;

    /// The same, for a whole number from `least` to `most`.
    [[nodiscard]] std::uint32_t whole(const std::string& option, std::uint32_t fallback,
                                      std::uint32_t least, std::uint32_t most) const;
};

/// Reads the command line, calls `body`, and prints whatever it throws.
/// \return The exit status: 0, 1 after an Error, 2 after a SetupError or wrong usage, 77 after Skip.
int run(int argc, char** argv, const Usage& usage, const std::function<void(const Options&)>& body);

} // namespace vkw
