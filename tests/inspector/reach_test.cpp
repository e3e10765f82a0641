// Which words of a buffer the inspector thinks that a shader reaches.

#include "tests/unit/support.hpp"
#include "tools/inspector/shader/reach.hpp"

#include <cstring>
#include <random>

using namespace support;
using namespace inspector;
using namespace inspector::shader;

namespace {

std::vector<uint32_t> compile(const std::string& text, const std::string& option) {
    const Folder folder;
    const std::string source = folder.write("test.comp", R"(#version 450
        layout(local_size_x = 64) in;
        layout(constant_id = 0) const uint special = 1;
        layout(push_constant) uniform Slice { uint first; uint count; uint zero; };
        layout(binding = 0) buffer Words { uint words[]; };
        layout(binding = 1) buffer Other { uint other[]; };
        #define ID gl_GlobalInvocationID.x
        )" + text);
    const auto outcome = run({toolchain::glslang, "-V", option, "-o", source + ".spv", source});
    REQUIRE(outcome.out + outcome.err == source + '\n');
    const std::string bytes = read(source + ".spv");
    std::vector<uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

// For two groups, with first = 1000, count = 100, special = 5, and 5000 words in each buffer.
std::string reach(const std::vector<uint32_t>& spirv) {
    const Formulas formulas = read_formulas(spirv, "main", {{0, 5}});
    const Launch launch{{between(0, 0), between(0, 0), between(0, 0)},
                        {between(2, 2), between(1, 1), between(1, 1)},
                        [](const Resource& resource, uint64_t offset) -> std::optional<uint32_t> {
                            return resource.is_pushed ? std::optional{offset == 0   ? 1000
                                                                      : offset == 4 ? 100
                                                                                    : 0}
                                                      : std::nullopt;
                        },
                        [](const Resource&) { return 20'000; }};
    Range all;
    bool is_firm = true;
    for (const Touch& touch : reach_of(formulas, launch)) {
        const Resource& resource = formulas.resources.at(touch.site->resource);
        if (!resource.is_pushed && resource.binding == 0) {
            all = all.joined(touch.range.within({0, 20'000}));
            is_firm &= touch.is_firm;
        }
    }
    return !formulas.is_understood ? "not understood"
           : all.empty()           ? "nothing"
                         : std::string{is_firm ? "" : "some of "} + std::to_string(all.begin / 4) +
                               " to " + std::to_string(all.end / 4 - 1);
}

} // namespace

TEST_CASE("the reach of a shader, as written and optimised", "[reach]") {
    const std::vector<std::pair<std::string, std::string>> shaders{
        {"void main() { words[ID] = 1; }", "0 to 127"},
        {"void main() { uint i = ID; if (i >= count) return; words[first + i] = 1; }",
         "1000 to 1099"},
        {"void main() { if (count > ID) words[first + 2 * ID + 1] = 1; }", "1001 to 1199"},
        {"void main() { if (first + ID < first + count) words[first + ID]++; }", "1000 to 1099"},
        {"void main() { uint i = ID; i += first; words[i] = 1; }", "1000 to 1127"},
        {"void main() { uvec2 at = gl_GlobalInvocationID.xy + uvec2(3, 2); words[at.y * count + "
         "at.x] = 1; }",
         "203 to 330"},
        {"void main() { if (ID > 0) words[ID - 1] = 1; }", "0 to 126"},
        {"void main() { if (gl_LocalInvocationID.x == 0) words[gl_WorkGroupID.x] = 1; }", "0 to 1"},
        {"void main() { for (uint i = ID; i < first; i += 128) words[i] = 1; }", "0 to 999"},
        {"void main() { for (uint i = ID; i < words.length(); i += 128) words[i] = 1; }",
         "0 to 4999"},
        {"void main() { for (uint k = 0; k < 4; ++k) words[4 * ID + k] = 1; }", "0 to 511"},
        {"void main() { for (uint s = 32; s > 0; s >>= 1) words[first + s] = 1; }", "1000 to 1032"},
        {"uint at(uint i) { return first + i; }\n"
         "void put(uint i) { words[at(i)] = 1; } void main() { put(7); put(9); }",
         "1007 to 1009"},
        {"void main() { words[special * 10 + min(ID, 3u)] = 1; }", "50 to 53"},
        {"void main() { if (zero != 0) words[ID] = 1; }", "nothing"},
        {"void main() { if (special == 1 && other[ID] > 0) words[ID] = 1; }", "nothing"},
        {"void main() { if (special == 5 && other[ID] > 0) return; words[ID] = 1; }", "0 to 127"},
        {"void main() { if (special == 5) return; words[ID] = 1; }", "nothing"},
        {"void main() { switch (count) { case 1: words[1] = 1; break; case 100: words[2] = 1; "
         "break;"
         " default: words[3] = 1; } }",
         "2 to 2"},
        {"void main() { if (other[ID] > 0) atomicAdd(words[3], 1); }", "3 to 3"},
        {"void main() { words[other[ID]] = 1; }", "some of 0 to 4999"},
        {"void main() { atomicAdd(words[other[ID] % 16], 1); }", "some of 0 to 15"},
        {"void main() { uint i = ID; while (other[i] > 0) i = other[i]; words[i] = 1; }",
         "some of 0 to 4999"},
    };
    for (const auto& [text, expected] : shaders) {
        for (const char* option : {"-g", "-Os"}) {
            CAPTURE(text, option);
            CHECK(reach(compile(text, option)) == expected);
        }
    }
}

TEST_CASE("a damaged module is not understood, and crashes nothing", "[reach]") {
    const auto whole = compile("uint at(uint i) { return min(first + i, words.length()); }\n"
                               "void main() { for (uint i = ID; i < count; ++i) words[at(i)]++; }",
                               "-g");
    CHECK(reach({}) == "not understood");
    std::mt19937 random{1};
    int refused = 0;
    for (int turn = 0; turn < 2000; ++turn) {
        auto damaged = whole;
        for (int i = 0; i < 3; ++i) {
            damaged[random() % damaged.size()] = turn % 2 == 0
                                                     ? damaged[random() % damaged.size()]
                                                     : static_cast<uint32_t>(random() % 99);
        }
        refused += reach(damaged) == "not understood" ? 1 : 0;
    }
    CHECK(refused > 0);
}
