// What a check does when its own conditions fail. The listed answers test its verdicts.

#include "tests/unit/support.hpp"

using namespace support;

namespace {

process::Outcome check(const std::string& program, const std::vector<std::string>& options = {},
                       const process::Environment& changes = {}) {
    std::vector<std::string> words{std::string{toolchain::build_dir} + "/bin/check08",
                                   "08_vector_add", "--program", program};
    words.insert(words.end(), options.begin(), options.end());
    return run(words, changes);
}

std::string chapter() {
    return toolchain::program_of("ch08_vector_add");
}

// Its output is right, and only the validation layer can fail it.
std::string leaky() {
    return toolchain::program_of("wrong08_vector_add.pipeline_leaked");
}

std::string script(const Folder& folder, const std::string& body) {
    std::string path = folder.write("program", "#!/bin/sh\n" + body + '\n');
    fs::permissions(path, fs::perms::owner_all);
    return path;
}

} // namespace

TEST_CASE("without the validation layer, a check refuses to judge", "[judge]") {
    const Folder folder;
    const auto missing = check(chapter(), {"--validation-dir", folder.path});
    CHECK(missing.code == toolchain::broken);
    CHECK(has(missing.out, "vulkan-validationlayers"));

    folder.write("VkLayer_khronos_validation.json", "{}");
    CHECK(check(chapter(), {"--validation-dir", folder.path}).code == toolchain::broken);
}

TEST_CASE("without the inspector, a right program is only partly checked", "[judge]") {
    const Folder empty;
    const auto right = check(chapter(), {"--inspector-dir", empty.path});
    CHECK(right.code == toolchain::skipped);
    CHECK(has(right.out, "partly checked"));
    CHECK(check(leaky(), {"--inspector-dir", empty.path}).code == toolchain::failed);
}

TEST_CASE("the student's environment cannot soften a verdict", "[judge]") {
    const auto outcome = check(leaky(), {},
                               {{"VK_LAYER_DISABLES", "VK_VALIDATION_FEATURE_DISABLE_ALL_EXT"},
                                {"VK_LOADER_LAYERS_DISABLE", "*"},
                                {"VK_LAYER_PATH", "/none"}});
    CHECK(outcome.code == toolchain::failed);
    CHECK(has(outcome.out, "VUID-vkDestroyDevice"));
}

TEST_CASE("a program may be a script, and may not hide from the layers", "[judge]") {
    const Folder folder;
    CHECK(
        check(script(folder, "cd /; " + process::shell_text({chapter()}) + " \"$@\"")).succeeded());
    const auto hidden = check(script(folder, "unset VK_INSTANCE_LAYERS; " +
                                                 process::shell_text({chapter()}) + " \"$@\""));
    CHECK(has(hidden.out, "never reached Vulkan"));
}

TEST_CASE("a file that is no program is a usage error, not a verdict", "[judge]") {
    const Folder folder;
    CHECK(check(folder.write("main.c", "int main;")).code == toolchain::broken);
    CHECK(check(chapter(), {"--device", "no such device"}).code == toolchain::broken);
}

TEST_CASE("a program's output cannot put escape codes in a verdict", "[judge]") {
    const Folder folder;
    const auto outcome = check(script(folder, R"(printf '\033[2J{}\n'; exit 1)"));
    CHECK(has(outcome.out, "| ?[2J{}"));
}

TEST_CASE("a failure keeps its input, and its command repeats it", "[judge]") {
    const auto program = toolchain::program_of("wrong08_vector_add.constants_beside_a_dispatch");
    const std::string verdict = check(program, {"--seed", "7"}).out;
    REQUIRE(has(verdict, "(seed 7)"));
    const auto repeated = run({"sh", "-c", verdict.substr(verdict.find("Repeat: ") + 8)});
    CHECK(repeated.out == "out: 15\ndone\n");

    const auto numbers = [](const std::string& text) {
        return text.substr(0, text.find("Input:"));
    };
    CHECK(numbers(check(program, {"--seed", "7"}).out) == numbers(verdict));
    CHECK(numbers(check(program, {"--seed", "8"}).out) != numbers(verdict));
}

TEST_CASE("a check on cue judges the shader that is there at the cue", "[judge]") {
    const Folder folder;
    const fs::path right = toolchain::program_of("solution00_halve").parent_path();
    const fs::path wrong = toolchain::program_of("starter00_halve").parent_path();
    fs::copy_file(right / "solution00_halve", folder.path / "frame");
    // This one takes its shader at once, and not when it has a device.
    const Folder copies;
    const std::string eager = script(folder, R"sh(own=$(mktemp -d) && cd "$(dirname "$0")" &&
        cp halve.spv "$FRAME" "$own" && exec "$own/frame" "$@")sh");
    const auto status = [&](const std::string& program, const fs::path& old,
                            const fs::path& saved) {
        constexpr const char* save_meanwhile = R"sh(cp "$1/halve.spv" "$3"
            (sleep 1; cp "$2/halve.spv" "$3"; echo) | "$4" 00_halve --program "$0" --jobs 2 --on-cue)sh";
        return run({"sh", "-c", save_meanwhile, program, old, saved, folder.path,
                    toolchain::tool("check00")},
                   {{"TMPDIR", copies.path}, {"FRAME", folder.path / "frame"}})
            .code;
    };
    for (const std::string& program : {(folder.path / "frame").string(), eager}) {
        CAPTURE(program);
        CHECK(status(program, right, wrong) == toolchain::failed);
        CHECK(status(program, wrong, right) == toolchain::passed);
    }
}
