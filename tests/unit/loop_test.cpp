// The parts of the daily loop that need no build. tests/launcher has the whole of it.

#include "tests/unit/support.hpp"
#include "tools/process/crew.hpp"
#include "tools/runner/added.hpp"
#include "tools/runner/diagnostics.hpp"
#include "tools/runner/progress.hpp"
#include "tools/runner/reports.hpp"
#include "tools/runner/teach/submissions.hpp"
#include "tools/runner/watch/screen.hpp"

using namespace support;

namespace {

std::string first_line_of(const std::string& messages) {
    return runner::lines_of(runner::first_errors(messages, {"/work 1/a.cpp"})).at(0);
}

std::string refusal_to_add(const fs::path& folder) {
    try {
        return runner::read_added_exercise(course(), folder).name;
    } catch (const runner::UsageError& error) {
        return error.what();
    }
}

} // namespace

TEST_CASE("Clang's errors lead to the student's line as GCC's do", "[loop]") {
    CHECK(first_line_of("/work 1/a.cpp:1:5: warning: unused\n"
                        "In file included from /work 1/a.cpp:2:\n"
                        "/usr/include/algo.h:90:7: error: invalid operands\n"
                        "/usr/include/algo.h:99:7: note: in instantiation of 'sort'\n"
                        "/work 1/a.cpp:14:3: note: in instantiation of 'sort' requested here\n") ==
          "/work 1/a.cpp:14:3: error: invalid operands");
}

TEST_CASE("a compiler's words reach the terminal short and harmless", "[loop]") {
    const std::string line =
        first_line_of("/work 1/a.cpp:3:1: error: \x1b[2J" + std::string(9000, 'x'));
    CHECK(line.starts_with("/work 1/a.cpp:3:1: error: ?[2Jxxx"));
    CHECK(line.size() < 400);
    CHECK(first_line_of("cc1plus: out of memory\n") ==
          "/work 1/a.cpp:1: error: cc1plus: out of memory");
}

TEST_CASE("many commands that record at once lose nothing", "[loop]") {
    const Folder root;
    const auto exercises = runner::all_exercises(course());
    {
        process::Crew crew{8};
        std::vector<std::future<void>> writes;
        writes.reserve(exercises.size());
        for (const auto& exercise : exercises) {
            writes.push_back(crew.add<void>([&](const std::stop_token&) {
                runner::Progress progress{root.path};
                progress.record(exercise, runner::State::passed, progress.fingerprint(exercise));
                progress.record_hint(exercise, 2);
            }));
        }
        for (auto& write : writes) {
            write.get();
        }
    }
    const runner::Progress progress{root.path};
    for (const auto& exercise : exercises) {
        CHECK(progress.state_of(exercise) == runner::State::passed);
        CHECK(progress.hints_shown(exercise) == 2);
    }
}

TEST_CASE("progress of any wrong shape is set aside", "[loop]") {
    for (const char* text :
         {"", "[]", "null", R"({"version":"1"})", R"({"version":1,"exercises":{"a":3}})",
          R"({"version":1,"exercises":{},"hints":{"a":"b"}})"}) {
        CAPTURE(text);
        const Folder root;
        const auto file = root.write(".workbook/progress.json", text);
        CHECK(runner::Progress{root.path}.summary(course()).starts_with("0 of "));
        CHECK_FALSE(fs::exists(file));
    }
}

TEST_CASE("a student's name and output stay text in a spreadsheet", "[loop]") {
    const auto csv = runner::csv_report(
        {{" =A1,\"x\"",
          {{"00_halve", "00", 1, "✗ 00_halve: @bad\n\n  a\xFF\n  b\n  Repeat: x\n"}}}},
        "1.2", 5);
    CHECK(csv.ends_with(
        "\r\n\"' =A1,\"\"x\"\"\",00_halve,failed,\"'@bad. a\xEF\xBF\xBD b\",1.2,5\r\n"));
}

TEST_CASE("work is found however it was unpacked, and never guessed at", "[loop]") {
    const Folder all;
    for (const char* file : {"a/exercises/x", "a/build/exercises/x", "b/main/exercises/x",
                             "b/__MACOSX/exercises/x", "b.zip", "c/00_hello_compute/x",
                             "d/old/exercises/x", "d/new/exercises/x", ".hidden/x", "list.txt"}) {
        all.write(file, "");
    }
    const auto found = runner::find_submissions(all.path, course());
    REQUIRE(found.size() == 4);
    CHECK(found[0].exercises == all.path / "a/exercises");
    CHECK(found[1].exercises == all.path / "b/main/exercises");
    CHECK(found[2].exercises == all.path / "c");
    CHECK(has(found[3].problem, "both new/exercises and old/exercises"));
}

TEST_CASE("a teacher's folder is refused with what it lacks", "[loop]") {
    const Folder all;
    CHECK(has(refusal_to_add(all.path / "cube"), "name the folder like 08_cube"));
    CHECK(has(refusal_to_add(all.path / "08_a;b"), "name the folder like 08_cube"));
    CHECK(has(refusal_to_add(all.path / "03_saxpy"), "chapter 08 already uses"));
    const fs::path folder = all.path / "08_cube";
    for (const char* file : {"exercise.json", "check.cpp", "cube.cpp"}) {
        CHECK(has(refusal_to_add(folder), std::string{"it has no "} + file));
        all.write(folder / file, "{}");
    }
    CHECK(has(refusal_to_add(folder), "'file' not found"));
    all.write(folder / "exercise.json", R"({"kind":"fix","task":"t","file":"../../x"})");
    CHECK(has(refusal_to_add(folder), "must be cube.cpp"));
    all.write(folder / "exercise.json",
              "\xEF\xBB\xBF{\"kind\":\"fix\",\r\n\"task\":\"t\",\"file\":\"cube.cpp\"}");
    CHECK(refusal_to_add(folder) == "08_cube");
}

TEST_CASE("a key that sends several bytes is never taken for letters", "[loop]") {
    CHECK(runner::keys_in("H\x1b[A\x1bOB\x1b[1;5H\x1bOS\x1b[5~\r\x1b") == "hkj\n\x1b");
}

TEST_CASE("Hangul takes two columns", "[loop]") {
    CHECK(runner::rows_of("", 4) == 1);
    CHECK(runner::rows_of("a✓cd", 4) == 1);
    CHECK(runner::rows_of("연습", 4) == 1);
    CHECK(runner::rows_of("연습a", 4) == 2);
}
