// Random shaders that are correct by their construction. The trace must leave each as it is.

#include "tests/inspector/traced_support.hpp"

#include <fmt/format.h>

#include <random>

using namespace support;

namespace {

// NOLINTBEGIN(misc-no-recursion): statements and expressions nest.
class Author {
public:
    explicit Author(uint32_t seed) : random_{seed} {}

    std::string shader() {
        const std::string helper = statements(2, false);
        return "struct Item { uint key; vec2 place; };\nshared Item items[64];\n"
               "uint own[4];\nfloat real = 1.0;\n"
               "uint helper(uint v) {\n" +
               helper +
               "return v; }\n"
               "void main() {\nuint v = i; own = uint[](1, 2, l, g);\n"
               "tile[l] = v; items[l] = Item(v, vec2(l, g)); barrier();\n" +
               rounds(2) + rounds(2) + "put(v + own[v % 4] + floatBitsToUint(real));\n}\n";
    }

private:
    uint32_t below(uint32_t count) { return static_cast<uint32_t>(random_() % count); }

    std::string value(int depth) {
        if (depth == 0) {
            return std::array<std::string, 4>{"v", "l", "g",
                                              std::to_string(below(99)) + "u"}[below(4)];
        }
        constexpr std::array forms{"({} + {})",
                                   "({} * 3u ^ {})",
                                   "from[({} + {}) % 200]",
                                   "tile[({} - {}) % 64]",
                                   "own[({} + {}) % 4]",
                                   "({} % 2 == 0 ? {} : v)",
                                   "(items[{} % 64].key + uint(items[{} % 64].place.y))"};
        const std::string first = value(depth - 1);
        const std::string second = value(depth - 1);
        return fmt::format(fmt::runtime(forms[below(forms.size())]), first, second);
    }

    // Each invocation goes its own way here, and writes only what is its own.
    std::string statements(int depth, bool is_in_main) {
        constexpr std::array forms{
            "v += {0};\n",
            "own[v % 4] = {0};\n",
            "real = sqrt(real * 0.3 + float({0} % 1000));\n",
            "imageAtomicAdd(texels, int(v % 200), {0});\n",
            "if ({0} % 3 == 0) {{\n{1}}} else {{ v ^= 5; }}\n",
            "for (uint k = 0; k < {0} % 4 && k < 3; ++k) {{ if (v % 5 == 0) continue;\n{1}if (v % "
            "7 == 0) break; }}\n",
            "switch ({0} % 3) {{ case 0:\n{1}case 1: v += 2; break; default: v *= 3; }}\n"};
        std::string text;
        for (int n = 0; n < 2; ++n) {
            const uint32_t form = below(depth > 0 ? forms.size() : 4);
            const std::string inner = form >= 4 ? statements(depth - 1, is_in_main) : "";
            text += fmt::format(fmt::runtime(forms[form]), value(1), inner);
        }
        return text + (below(3) != 0 ? ""
                       : is_in_main  ? "v = helper(v);\n"
                                     : "if (v % 4 == 1) return v;\n");
    }

    // The whole workgroup goes the same way here.
    std::string rounds(int depth) {
        if (depth == 0) {
            return statements(1, true) +
                   "barrier(); tile[63 - l] = v; items[l].key += v; barrier();\n";
        }
        constexpr std::array forms{"{}", "if (g % 2 == 0) {{\n{}}}\n",
                                   "for (uint turn = 0; turn <= g % 3; ++turn) {{\n{}}}\n"};
        const std::string inner = rounds(depth - 1);
        return fmt::format(fmt::runtime(forms[below(forms.size())]), inner);
    }

    std::mt19937 random_;
};
// NOLINTEND(misc-no-recursion)

} // namespace

TEST_CASE("tracing never changes a correct shader's result", "[random]") {
    const char* const more = std::getenv("VKW_TEST_SEEDS");
    for (uint32_t seed = 1; seed <= (more != nullptr ? std::stoul(more) : 12); ++seed) {
        const std::string text = Author{seed}.shader();
        CAPTURE(seed, text);
        const Folder folder;
        check_right(folder,
                    compile(folder, text, seed % 2 == 0 ? Form::optimised : Form::with_lines));
    }
}
