// What every chapter's program promises, whatever it computes.

#include "tests/unit/support.hpp"

#include <algorithm>

using namespace support;

namespace {

std::string program_of(const runner::Chapter& chapter) {
    return chapter_program(chapter.full_name());
}

runner::Course built_chapters() {
    runner::Course built = course();
    std::erase_if(built, [](const auto& chapter) { return !is_built(chapter.full_name()); });
    return built;
}

// One message, which names the fix, and the status of a broken set-up.
void require_setup_error(const process::Outcome& outcome, std::string_view fix) {
    CAPTURE(outcome.err);
    CHECK(outcome.ending == process::Ending::exited);
    CHECK(outcome.code == toolchain::broken);
    CHECK(outcome.err.starts_with("error: "));
    CHECK(std::ranges::count(outcome.err, '\n') <= 2);
    CHECK(has(outcome.err, fix));
}

void require_damage_named(const Folder& copy, const fs::path& name, std::string code,
                          const std::string& program) {
    for (const std::string& damaged :
         {std::string{}, code.substr(0, 20), code.substr(0, code.size() - 4), code + "x",
          "text" + code.substr(4)}) {
        copy.write(name, damaged);
        require_setup_error(run({program}), "elete it and build");
    }
    // The lengths still add up, so only the validation layer can tell.
    code.replace(12, 4, std::string{"\x02\0\0\0", 4});
    copy.write(name, code);
    const auto outcome = run({program});
    CHECK((outcome.ending == process::Ending::exited && outcome.code != 0));
    CHECK(has(outcome.err, "delete it and build"));
}

} // namespace

TEST_CASE("each chapter has --help and --device, and refuses other options", "[programs]") {
    for (const auto& chapter : built_chapters()) {
        CAPTURE(chapter.id);
        const auto help = run({program_of(chapter), "--help"}, {{"VK_DRIVER_FILES", "/none.json"}});
        CHECK(help.succeeded());
        CHECK(has(help.out, "--device"));
        CHECK(run({program_of(chapter), "--device", "0"}).succeeded());
        require_setup_error(run({program_of(chapter), "--device", "no such device"}), "--device");
        CHECK(run({program_of(chapter), "--no-such-option"}).code == toolchain::broken);
    }
}

TEST_CASE("each chapter runs silently from any folder, found through PATH", "[programs]") {
    const Folder elsewhere;
    for (const auto& chapter : built_chapters()) {
        const fs::path program = program_of(chapter);
        const auto outcome = run({"sh", "-c", R"(cd "$0" && PATH="$1" "$2")", elsewhere.path,
                                  program.parent_path(), program.filename()});
        CAPTURE(chapter.id, outcome.out);
        CHECK(outcome.succeeded());
        CHECK(outcome.err.empty());
        CHECK(has(outcome.out, "caught:") == (chapter.id == "01"));
    }
}

TEST_CASE("no driver and no validation layer each get one message", "[programs]") {
    const Folder empty;
    for (const auto& chapter : built_chapters()) {
        CAPTURE(chapter.id);
        require_setup_error(run({program_of(chapter)}, {{"VK_DRIVER_FILES", "/none.json"}}),
                            "mesa-vulkan-drivers). ./workbook doctor");
        require_setup_error(run({program_of(chapter)}, {{"VK_LAYER_PATH", empty.path}}),
                            "vulkan-validationlayers). ./workbook doctor");
    }
}

TEST_CASE("a missing or damaged shader gets its fix, and never a crash", "[programs]") {
    int shaders = 0;
    for (const auto& chapter : built_chapters()) {
        const Folder copy;
        const fs::path original = program_of(chapter);
        fs::copy(original.parent_path(), copy.path / "chapter");
        fs::create_directory_symlink(original.parent_path() / "../common", copy.path / "common");
        const std::string program = copy.path / "chapter" / original.filename();
        for (const auto& file : fs::directory_iterator{original.parent_path()}) {
            if (file.path().extension() != ".spv") {
                continue;
            }
            ++shaders;
            const fs::path name = "chapter" / file.path().filename();
            CAPTURE(name);
            fs::remove(copy.path / name);
            require_setup_error(run({program}), name.filename().string());
            if (chapter.id < "18") { // The rest load theirs in the same way, and are slow to start.
                require_damage_named(copy, name, read(file), program);
            }
            copy.write(name, read(file));
        }
    }
    CHECK(shaders >= 5);
}
