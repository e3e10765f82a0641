#include "common/program.hpp"

#include "common/error.hpp"
#include "common/files.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <optional>

namespace vkw {
namespace {

std::optional<std::uint32_t> whole_number(std::string_view text) {
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return value;
}

std::uint32_t whole_between(const std::string& text, const std::string& name, std::uint32_t least,
                            std::uint32_t most) {
    const auto value = whole_number(text);
    if (!value || *value < least || *value > most) {
        throw SetupError{fmt::format("{} is \"{}\". Give a whole number from {} to {}.", name, text,
                                     least, most)};
    }
    return *value;
}

void describe(CLI::App& app, const Usage& usage, Options& options) {
    app.add_option("--device", options.device, "The device to use: its index, or part of its name");
    for (const auto& [name, meaning] : usage.arguments) {
        if (const auto space = name.find(' '); space != std::string::npos) {
            const std::string option = name.substr(0, space);
            const auto keep = [&options, option](const std::string& value) {
                options.values[option] = value;
            };
            app.add_option_function<std::string>(option, keep, meaning)
                ->type_name(name.substr(space + 1));
            continue;
        }
        if (name.starts_with("--")) {
            app.add_flag_callback(
                name, [&options, flag = name] { options.flags.push_back(flag); }, meaning);
            continue;
        }
        const auto keep = [&options](const CLI::results_t& values) {
            options.arguments.insert(options.arguments.end(), values.begin(), values.end());
            return true;
        };
        auto* option = app.add_option(name.substr(0, name.find("...")), keep, meaning);
        if (name.ends_with("...")) {
            option->expected(1, -1)->allow_extra_args();
        }
    }
}

int report(const char* message, int status, const char* label = "error") {
    std::fflush(stdout);
    fmt::print(stderr, "{}: {}\n", label, message);
    return status;
}

} // namespace

bool Options::allows_device(std::size_t index, std::string_view name) const {
    if (const auto wanted = whole_number(device)) {
        return *wanted == index;
    }
    const auto same_letter = [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    };
    const std::string part = device == "lavapipe" ? "llvmpipe" : device; // As it calls itself.
    return part.empty() || std::search(name.begin(), name.end(), part.begin(), part.end(),
                                       same_letter) != name.end();
}

bool Options::has(std::string_view flag) const {
    return std::find(flags.begin(), flags.end(), flag) != flags.end() ||
           values.contains(std::string{flag});
}

std::string Options::text(std::size_t index, const std::string& fallback) const {
    return index < arguments.size() ? arguments[index] : fallback;
}

std::uint32_t Options::count(std::size_t index, std::uint32_t fallback) const {
    return whole(index, fallback, 1, UINT32_MAX);
}

std::uint32_t Options::whole(std::size_t index, std::uint32_t fallback, std::uint32_t least,
                             std::uint32_t most) const {
    return index < arguments.size()
               ? whole_between(arguments[index], fmt::format("argument {}", index + 1), least, most)
               : fallback;
}

std::string Options::text(const std::string& option, const std::string& fallback) const {
    return values.contains(option) ? values.at(option) : fallback;
}

std::uint32_t Options::whole(const std::string& option, std::uint32_t fallback, std::uint32_t least,
                             std::uint32_t most) const {
    return values.contains(option) ? whole_between(values.at(option), option, least, most)
                                   : fallback;
}

int run(int argc, char** argv, const Usage& usage,
        const std::function<void(const Options&)>& body) {
    try {
        set_program_path(argv[0]);
        Options options;
        CLI::App app{usage.summary, std::filesystem::path{argv[0]}.filename().string()};
        describe(app, usage, options);
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        }
        body(options);
        return 0;
    } catch (const Skip& skip) {
        return report(skip.what(), 77, "skipped");
    } catch (const SetupError& error) {
        return report(error.what(), 2);
    } catch (const std::exception& error) {
        return report(error.what(), 1);
    }
}

} // namespace vkw
