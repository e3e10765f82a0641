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
