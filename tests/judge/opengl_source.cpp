#include "tests/judge/opengl_source.hpp"

#include "tests/judge/text.hpp"
#include "tests/judge/verdict.hpp"

#include <fstream>
#include <set>

namespace judge {
namespace {

using Words = std::vector<std::string>;

bool has(const Words& words, const char* word) {
    return std::ranges::count(words, word) > 0;
}

// The last layout that a declaration names wins.
std::string layout_in(const Words& words, std::string layout) {
    for (const std::string& word : words) {
        if (word == "std430" || word == "std140" || word == "packed" || word == "shared") {
            layout = word;
        }
    }
    return layout;
}

void require_layout(const std::string& name, const std::string& layout, bool is_storage) {
    const std::string wanted = is_storage ? "std430" : "std140";
    require(layout == wanted,
            fmt::format("a {} block is not {}", is_storage ? "storage" : "uniform", wanted),
            "The block {} has the layout called {}. {} Write layout({}, binding = …).",
            excerpt(name), layout,
            layout == "std140"
                ? "That is well defined, but it pads each element of an array to 16 bytes, and the "
                  "rule here is std430."
                : "That lets each driver put the members where it likes, so they match your data "
                  "only by luck. A block that names no layout gets shared.",
            wanted);
}

void require_portable(const std::string& text, bool asks_for_locations) {
    std::map<bool, std::string> usual{{false, "shared"}, {true, "shared"}}; // By is_storage.
    std::string statement;
    for (const char letter : preprocessed(text)) {
        if (letter != ';' && letter != '{' && letter != '}') {
            statement += letter;
            continue;
        }
        const bool has_a_value = contains(statement.substr(statement.rfind("uniform") + 1), "=");
        const Words words = split(std::exchange(statement, ""), " \t\r\n(),=");
        const bool is_storage = has(words, "buffer");
        if (!is_storage && !has(words, "uniform")) {
            continue;
        }
        if (letter == '{' && (is_storage || !has_a_value)) {
            require_layout(words.back(), layout_in(words, usual[is_storage]), is_storage);
        } else if (is_storage || words.back() == "uniform") { // It sets the default.
            usual[is_storage] = layout_in(words, usual[is_storage]);
        } else {
            require(asks_for_locations || has_a_value || has(words, "location") ||
                        has(words, "binding"),
                    "a uniform's location is a guess",
                    "The shader gives `{}` no location, and the program never asks for one. Each "
                    "driver numbers such uniforms as it likes. Write layout(location = …), or call "
                    "glGetUniformLocation.",
                    excerpt(words.back()));
        }
    }
}

} // namespace

std::string preprocessed(const std::string& text) {
    static std::map<std::string, std::string> known;
    if (!known.contains(text)) {
        const auto path = setup().scratch / "shader.comp";
        std::ofstream{path, std::ios::binary} << text;
        const auto outcome = process::capture({{toolchain::glslang, "-E", path.string()}});
        known[text] = outcome.succeeded() ? outcome.out : text;
    }
    return known[text];
}

void require_portable_declarations(const Run& run) {
    static std::set<std::string> judged;
    for (const Json& source : run.calls("glShaderSource")) {
        if (judged.insert(source["text"]).second) {
            require_portable(source["text"], !run.calls("glGetUniformLocation").empty());
        }
    }
}

} // namespace judge
