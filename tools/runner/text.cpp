#include "tools/runner/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace runner {

std::string harmless(const std::string& bytes) {
    using Json = nlohmann::json;
    std::string text =
        Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace));
    for (char& letter : text) {
        if (static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t') {
            letter = '?';
        }
    }
    return text;
}

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
        lines.emplace_back(text.substr(start, text.find('\n', start) - start));
    }
    return lines;
}

std::string indented(std::string_view text) {
    std::string result;
    for (const std::string& line : lines_of(text)) {
        result += line.empty() ? "\n" : "  " + line + '\n';
    }
    return result;
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + by.size())) {
        text.replace(at, part.size(), by);
    }
    return text;
}

std::string plain_text(std::string text) {
    std::erase(text, '\r');
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string fingerprint_of(std::string_view bytes) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return fmt::format("{:016x}", hash);
}

} // namespace runner
