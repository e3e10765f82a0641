#include "tools/runner/diagnostics.hpp"

#include "tools/inspection/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace runner {
namespace {

constexpr std::size_t most_errors = 3;
constexpr std::size_t most_notes = 2;
constexpr std::size_t longest_line = 300;
constexpr const char* digits = "0123456789";

using inspection::contains;

// A line of the form FILE:LINE[:COLUMN]: TEXT, with the lines of source that are quoted under it.
struct Remark {
    fs::path file;
    std::string position;
    std::string text;
    std::string quotation;
};

std::optional<Remark> parse_remark(std::string line) {
    for (const std::string_view lead : {"ld: ", "In file included from ", "    from "}) {
        if (const auto at = line.find(lead); at != std::string::npos && at < line.find(':')) {
            line.erase(0, at + lead.size());
        }
    }
    for (auto colon = line.find(':'); colon != std::string::npos;
         colon = line.find(':', colon + 1)) {
        const auto end = std::min(line.find_first_not_of(":0123456789", colon), line.size());
        if (line.find_first_of(digits, colon) == colon + 1) {
            const auto text = std::min(line.find_first_not_of(", ", end), line.size());
            return Remark{fs::path{line.substr(0, colon)}.lexically_normal(),
                          line.substr(colon + 1, line.find_last_of(digits, end - 1) - colon),
                          line.substr(text)};
        }
    }
    return std::nullopt;
}

// An error, and the remarks that say how the compiler came to it.
struct Diagnostic {
    Remark error;
    std::vector<Remark> context;
    std::vector<Remark> notes;
};

bool is_from_the_linker(std::string_view text) {
    return contains(text, "undefined reference to") || contains(text, "multiple definition of");
}

std::vector<Diagnostic> parse_diagnostics(const std::string& messages) {
    std::vector<Diagnostic> errors;
    std::vector<Remark> context;
    Remark* quoted = nullptr;
    bool is_in_an_error = false;
    for (const std::string& line : lines_of(messages)) {
        const auto bar = line.find_first_not_of(" +0123456789");
        if (bar != std::string::npos && line[bar] == '|') {
            if (quoted != nullptr) {
                quoted->quotation += line + '\n';
            }
            continue;
        }
        quoted = nullptr;
        auto remark = parse_remark(line);
        if (!remark || contains(remark->text, "compilation terminated")) {
            continue;
        }
        const std::string_view text = remark->text;
        if (text.starts_with("note:")) {
            quoted = is_in_an_error ? &errors.back().notes.emplace_back(*remark) : nullptr;
            continue;
        }
        is_in_an_error = text.starts_with("error:") || text.starts_with("fatal error:");
        if (is_in_an_error || is_from_the_linker(text)) {
            remark->text.insert(0, is_in_an_error ? "" : "error: ");
            errors.push_back({*remark, std::exchange(context, {})});
            quoted = &errors.back().error;
        } else if (text.starts_with("warning:")) {
            context.clear();
        } else {
            context.push_back(*remark);
        }
    }
    return errors;
}

class Writer {
public:
    explicit Writer(const std::vector<fs::path>& sources) : sources_{sources} {}

    [[nodiscard]] std::string describe(const Diagnostic& diagnostic) const {
        const Remark& cause = cause_of(diagnostic);
        std::string text = place(cause) + diagnostic.error.text + '\n' + quotation_of(cause);
        std::size_t notes = 0;
        for (const Remark& note : diagnostic.notes) {
            if (&note != &cause && notes++ < most_notes) {
                text += place(note) + note.text + '\n' + (is_own(note) ? note.quotation : "");
            }
        }
        return text;
    }

private:
    static std::string place(const Remark& remark) {
        return fmt::format("{}:{}: ", shown(remark.file), remark.position);
    }

    // glslang and the linker quote nothing.
    [[nodiscard]] std::string quotation_of(const Remark& remark) const {
        if (!remark.quotation.empty() || !is_own(remark)) {
            return remark.quotation;
        }
        const auto lines = lines_of(plain_text(contents_of(remark.file, largest_source)));
        const auto number = std::strtoull(remark.position.c_str(), nullptr, 10);
        return number < 1 || number > lines.size()
                   ? ""
                   : fmt::format("{:5} | {}\n", number, lines[number - 1]);
    }

    [[nodiscard]] bool is_own(const Remark& remark) const {
        return std::ranges::count(sources_, remark.file.parent_path(), &fs::path::parent_path) > 0;
    }

    // An error inside a template or a macro is the fault of the line that used it.
    [[nodiscard]] const Remark& cause_of(const Diagnostic& diagnostic) const {
        if (is_own(diagnostic.error)) {
            return diagnostic.error;
        }
        const Remark* includer = nullptr;
        for (const auto* remarks : {&diagnostic.context, &diagnostic.notes}) {
            for (const Remark& remark : *remarks) {
                if (is_own(remark) && !remark.text.empty()) {
                    return remark;
                }
                includer = is_own(remark) ? &remark : includer;
            }
        }
        return includer != nullptr ? *includer : diagnostic.error;
    }

    const std::vector<fs::path>& sources_;
};

// For an error that names no line, such as a missing main().
std::string unplaced_error(const std::string& messages, const std::vector<fs::path>& sources) {
    const auto lines = lines_of(messages);
    auto cause = std::ranges::find_if(lines, [](const std::string& line) {
        return is_from_the_linker(line) || contains(line, "ERROR: ") || contains(line, "error: ") ||
               contains(line, "out of memory") || line.starts_with("timeout: ");
    });
    const bool is_in_a_shader = contains(messages, "The shader does not compile.");
    const auto source = std::ranges::find_if(
        sources, [&](const fs::path& file) { return is_a_shader(file) == is_in_a_shader; });
    if (cause == lines.end() || source == sources.end()) {
        return messages.substr(0, 2000);
    }
    const auto start = cause->starts_with("ERROR: ") ? 7 : cause->find("undefined reference");
    return fmt::format("{}:1: error: {}\n", shown(*source),
                       cause->substr(start == std::string::npos ? 0 : start));
}

} // namespace

std::string first_errors(const std::string& messages, const std::vector<fs::path>& sources) {
    const auto errors = parse_diagnostics(messages);
    std::string text = errors.empty() ? unplaced_error(messages, sources) : "";
    for (std::size_t i = 0; i < std::min(errors.size(), most_errors); ++i) {
        text += Writer{sources}.describe(errors[i]);
    }
    if (errors.size() > most_errors) {
        text += fmt::format("({} more. Fix the first: the rest often follow from it.)\n",
                            errors.size() - most_errors);
    }
    std::string clipped;
    for (const std::string& line : lines_of(plain_text(text))) {
        // The path is no part of the limit: an editor needs all of it.
        const auto limit = longest_line + std::min(line.find(": "), longest_line);
        clipped += line.substr(0, limit) + (line.size() > limit ? "…\n" : "\n");
    }
    return harmless(clipped);
}

} // namespace runner
