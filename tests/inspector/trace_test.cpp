// The trace's words, counts and picture, and what it does with what it cannot follow.

#include "tests/inspector/traced_support.hpp"

#include <random>
#include <regex>

using namespace support;
using Ids = std::vector<std::string>;

namespace {

constexpr const char* left_neighbour = R"(void main() {
    tile[l] = i; // A <note>.
    uint left = l == 8 ? tile[l - 1] : 0;
    put(left);
}
)";

nlohmann::json counts_of(const std::string& text) {
    const Folder folder;
    const Inspected result =
        inspect({"--counts", "--", shader_runner(), compile(folder, text), "1"});
    CAPTURE(result.outcome.err);
    REQUIRE(result.outcome.succeeded());
    CHECK(has(result.outcome.err, "bank conflicts"));
    return result.report.at("dispatches").at(0);
}

} // namespace

TEST_CASE("a race names the element, the invocations and both lines", "[trace]") {
    const Folder folder;
    const auto first = std::ranges::count(traced_file("prelude.glsl"), '\n') + 3;
    for (const Form form : {Form::with_lines, Form::for_a_debugger}) {
        const std::string text =
            messages_of(inspect({"--", shader_runner(), compile(folder, left_neighbour, form)}));
        CAPTURE(form, text);
        CHECK(has(text, "Race on shared `tile[7]`, workgroup 0, in vkCmdDispatch 1"));
        CHECK(
            has(text, "case.comp:" + std::to_string(first) + " invocation 7 writes tile[l] = i; "));
        CHECK(has(text,
                  "case.comp:" + std::to_string(first + 1) + " invocation 8 reads uint left ="));
        CHECK(has(text, "(3 more like it.)"));
    }
    CHECK(has(
        messages_of(inspect({"--", shader_runner(), compile(folder, left_neighbour, Form::bare)})),
        "`tile[7]`, workgroup 0, in vkCmdDispatch 1 of submission 1 invocation 7 writes "
        "invocation 8 reads Nothing"));
    CHECK(has(messages_of(inspect(
                  {"--", shader_runner(), compile(folder, left_neighbour, Form::optimised)})),
              "[7]`, workgroup 0"));
}

TEST_CASE("an early return is named by its line", "[trace]") {
    const Folder folder;
    const std::string module =
        compile(folder, "void main() {\nif (l == 9) return;\nbarrier();\n}\n");
    CHECK(has(messages_of(inspect({"--", shader_runner(), module})),
              "invocation 9 returns if (l == 9) return;"));
}

TEST_CASE("the picture marks the two accesses of a race, and keeps text as text", "[trace]") {
    const Folder folder;
    const std::string picture = folder.path / "race.svg";
    std::string bytes = read(compile(folder, left_neighbour, Form::bare));
    bytes.replace(bytes.find("tile"), 4, "<&\xff>");
    inspect({"--picture", picture, "--", shader_runner(), folder.write("case.spv", bytes)});
    const std::string svg = read(picture);
    const std::regex marked{"<line class=\"marked\""};
    CHECK(std::distance(std::sregex_iterator{svg.begin(), svg.end(), marked}, {}) == 2);
    CHECK(has(svg, "Race on shared &lt;&amp;\uFFFD&gt;[7]"));
}

TEST_CASE("accesses, transactions and bank conflicts are counted", "[trace]") {
    const auto plain = counts_of(R"(void main() {
        tile[l] = from[l];
        barrier();
        if (l < 8) to[l] = tile[0] + tile[l + 1] + from[0];
    })");
    CHECK(plain["global_reads"] ==
          nlohmann::json{{"total", 72}, {"most_in_a_group", 72}, {"most_in_an_invocation", 2}});
    CHECK(plain["global_writes"]["total"] == 8);
    CHECK(plain["shared_reads"]["total"] == 16);
    CHECK(plain["shared_writes"]["most_in_an_invocation"] == 1);
    CHECK(plain["transactions"] == 2 + 1 + 1);
    CHECK(plain["bank_conflicts"] == 0); // Many lanes may read one word.
    CHECK(plain["accesses"][0]["element"] == "from[0]");

    const auto strided = counts_of(R"(shared uint square[32][32];
        shared uint padded[32][33];
        void main() { square[l % 32][l / 32] = padded[l % 32][l / 32] = from[3 * l]; })");
    CHECK(strided["transactions"] == 2 * 3);
    CHECK(strided["bank_conflicts"] == 2 * 31);
}

TEST_CASE("a full trace is not checked, and what it holds is still judged", "[trace]") {
    const Folder folder;
    const std::string loop =
        "uint sum = 0; for (uint k = 0; k < 10000; ++k) sum += from[k % 200]; put(sum); }";
    const std::string module = compile(folder, "void main() { " + loop);
    const Inspected full = inspect({"--", shader_runner(), module, "80"});
    CHECK(full.outcome.code == toolchain::skipped);
    CHECK(has(messages_of(full), "more than 50331648 accesses"));
    CHECK(full.outcome.out == run({shader_runner(), module, "80"}).out);
    CHECK(inspect(
              {"--", shader_runner(), compile(folder, "void main() { tile[0] = l; " + loop), "80"})
              .ids == Ids{"shared-race", "not-checked"});
}

TEST_CASE("a driver that lets invocations past a barrier is not the shader's fault", "[trace]") {
    const Folder folder;
    const Inspected result = inspect({"--", shader_runner(), compile(folder, R"(void main() {
        tile[l] = 0;
        for (uint k = 0; k < l / 8; ++k) { atomicAdd(tile[l], atomicAdd(tile[l], 1)); memoryBarrier(); }
        barrier();
        put(tile[63 - l]);
    })")});
    CAPTURE(result.outcome.err);
    CHECK((result.ids.empty() || result.ids == Ids{"not-checked"}));
}

TEST_CASE("a race that makes a barrier diverge is named too", "[trace]") {
    const Folder folder;
    const Inspected result = inspect({"--", shader_runner(), compile(folder, R"(shared uint rounds;
    void main() {
        if (l == 0) rounds = 1;
        barrier();
        if (l == 32) rounds = 0;
        if (rounds > 0) barrier();
    })")});
    CHECK(result.ids == Ids{"divergent-barrier", "shared-race"});
}

TEST_CASE("a pointer that cannot be followed is not checked", "[trace]") {
    const Folder folder;
    const std::string text = folder.write("pointers.spvasm", traced_file("pointers.spvasm"));
    const std::string module = folder.path / "pointers.spv";
    REQUIRE(run({SPIRV_AS, "--target-env", "vulkan1.1", text, "-o", module}).succeeded());
    const Inspected result = inspect({"--", shader_runner(), module});
    CAPTURE(result.outcome.err);
    CHECK(result.outcome.code == toolchain::skipped);
    CHECK(has(messages_of(result), "A shader was not traced, because it uses"));
}

TEST_CASE("a damaged module gets a message, and no crash", "[malformed]") {
    const Folder folder;
    const std::string whole =
        read(compile(folder, "void main() { tile[l] = i; put(tile[l]); }", Form::bare));
    std::vector<std::string> damaged{"#version 450\nvoid main() {}\n", whole.substr(0, 4),
                                     whole.substr(0, 20)};
    std::mt19937 random{1};
    for (int turn = 0; turn < 24; ++turn) {
        const std::size_t at = 20 + random() % (whole.size() / 4 - 5) * 4;
        std::string& bytes = damaged.emplace_back(whole);
        turn % 3 == 0
            ? bytes.erase(at)
            : bytes.replace(at, 4, turn % 3 == 1 ? "\xff\xff\xff\x7f" : std::string(4, '\0'));
    }
    for (const std::string& bytes : damaged) {
        const std::string module = folder.write("damaged.spv", bytes);
        if (run({SPIRV_VAL, module}).succeeded()) {
            continue; // It hit a name or a number.
        }
        const Inspected result = inspect({"--", shader_runner(), module});
        CAPTURE(&bytes - damaged.data(), result.outcome.err);
        CHECK(std::ranges::count(result.ids, "bad-spirv") > 0);
        CHECK(std::ranges::count(result.ids, "crashed") == 0);
    }
}
