#include "tools/derive/derive.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace derive {
namespace {

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string{text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)}};
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line.substr(0, line.find('\r')));
    }
    return lines;
}

// The text without white space, and where each of its characters came from.
std::pair<std::string, std::vector<std::size_t>> squeeze(std::string_view text) {
    std::pair<std::string, std::vector<std::size_t>> squeezed;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (std::isspace(static_cast<unsigned char>(text[i])) == 0) {
            squeezed.first += text[i];
            squeezed.second.push_back(i);
        }
    }
    return squeezed;
}

enum class Part { shared, solution, starter };

std::string uncommented(const std::string& line) {
    const auto slashes = line.find("//");
    if (slashes == std::string::npos || slashes != line.find_first_not_of(" \t")) {
        throw std::runtime_error{"a line of a STARTER part must be a comment: " + line};
    }
    const std::string code = line.substr(slashes + 2);
    return code.empty() ? "" : line.substr(0, slashes) + code.substr(code[0] == ' ' ? 1 : 0);
}

// Such as `// Solution` or `// SOLUTION BEGIN`. Taken for a comment, it would give the answer away.
bool is_nearly_a_marker(std::string marker) {
    const bool shouts = marker.find("SOLUTION") != std::string::npos;
    std::erase_if(marker, [](unsigned char letter) { return std::ispunct(letter) != 0; });
    std::ranges::transform(marker, marker.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return shouts || marker == "solution" || marker == "beginsolution" || marker == "solutionbegin";
}

std::string select(std::string_view source, Part wanted) {
    std::string text;
    Part part = Part::shared;
    std::size_t number = 0;
    const auto enter = [&](Part next, bool is_allowed) {
        if (!is_allowed) {
            throw std::runtime_error{"line " + std::to_string(number) +
                                     ": the markers are // SOLUTION, then // STARTER if you like, "
                                     "then // END, each exactly so and alone on its line"};
        }
        part = next;
    };
    for (const std::string& line : lines_of(source)) {
        ++number;
        const std::string marker = squeeze(line).first;
        if (marker == "//SOLUTION") {
            enter(Part::solution, part == Part::shared);
        } else if (marker == "//STARTER") {
            enter(Part::starter, part == Part::solution);
        } else if (marker == "//END") {
            enter(Part::shared, part != Part::shared);
        } else if (const auto comment = std::min(marker.find("//"), marker.find("/*"));
                   comment != std::string::npos && is_nearly_a_marker(marker.substr(comment))) {
            enter(part, false);
        } else if (part == Part::shared || part == wanted) {
            text += (part == Part::starter ? uncommented(line) : line) + '\n';
        }
    }
    enter(Part::shared, part == Part::shared);
    return text;
}

struct Edit {
    std::string old_text;
    std::string new_text;
};

// White space is ignored, so that formatting a solution leaves its answers alone.
void apply(const Edit& edit, std::string& source) {
    const auto [haystack, places] = squeeze(source);
    const std::string needle = squeeze(edit.old_text).first;
    const auto at = haystack.find(needle);
    if (needle.empty() || at == std::string::npos || at != haystack.rfind(needle)) {
        throw std::runtime_error{"this text must occur exactly once:\n" + edit.old_text};
    }
    source.replace(places[at], places[at + needle.size() - 1] + 1 - places[at], edit.new_text);
}

bool is_heading(const std::string& line) {
    return line.starts_with("right ") || line.starts_with("wrong ") || line.starts_with("refused ");
}

} // namespace

std::string starter(std::string_view solution) {
    return select(solution, Part::starter);
}

std::string solved(std::string_view solution) {
    return select(solution, Part::solution);
}

std::string answer(std::string source, std::string_view answers, std::string_view name,
                   std::string_view file_name) {
    std::vector<Edit> edits;
    bool in_answer = false;
    bool in_file = false;
    char previous = ' ';
    for (const std::string& line : lines_of(answers)) {
        const char kind = line.empty() ? ' ' : line[0];
        if (is_heading(line)) {
            const auto start = line.find(' ') + 1;
            in_answer = line.substr(start, line.find(':') - start) == name;
            in_file = file_name.ends_with(".c") ||
                      file_name.ends_with(".cpp"); // Edits are to the program unless they say so.
        } else if (line.starts_with("in ")) {
            in_file = line.substr(3) == file_name;
        } else if (in_answer && in_file && (kind == '-' || kind == '+')) {
            if (edits.empty() || (kind == '-' && previous != '-')) {
                edits.emplace_back();
            }
            std::string& text = kind == '-' ? edits.back().old_text : edits.back().new_text;
            text += (text.empty() ? "" : "\n") + line.substr(std::min<std::size_t>(2, line.size()));
        }
        previous = kind;
    }
    for (const Edit& edit : edits) {
        apply(edit, source);
    }
    return source;
}

} // namespace derive
