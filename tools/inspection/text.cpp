#include "tools/inspection/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace inspection {

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const auto end = text.find_first_of(separators, start);
        parts.emplace_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return parts;
}

void erase_all(std::string& text, std::string_view part) {
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
        text.erase(at, part.size());
    }
}

std::string excerpt(std::string_view text, std::size_t most) {
    const auto continues_a_character = [&] { return (text[most] & 0xC0) == 0x80; };
    while (most > 0 && most < text.size() && continues_a_character()) {
        --most;
    }
    std::string part{text.substr(0, most)};
    std::ranges::replace(part, '\t', ' ');
    std::ranges::replace_if(
        part, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return text.size() > most ? part + "…" : part;
}

std::string quotation(std::string_view output) {
    constexpr std::size_t most_lines = 4;
    const auto lines = split(output, "\r\n");
    std::string text;
    for (auto i = lines.size() - std::min(lines.size(), most_lines); i < lines.size(); ++i) {
        text += "\n  | " + excerpt(lines[i], 160);
    }
    return text.empty() ? "\n  (nothing)" : text;
}

std::string paragraphs(std::string_view text) {
    constexpr std::size_t width = 80;
    std::string wrapped;
    for (const std::string& line : split(text, "\n")) {
        if (line == " ") {
            wrapped += '\n';
            continue;
        }
        if (line.starts_with(' ')) {
            wrapped += "  " + line + '\n';
            continue;
        }
        std::string row = " ";
        for (const std::string& word : words_of(line)) {
            if (row.size() > 1 && row.size() + word.size() >= width) {
                wrapped += row + '\n';
                row = " ";
            }
            row += ' ' + word;
        }
        wrapped += row + '\n';
    }
    return wrapped;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace inspection
