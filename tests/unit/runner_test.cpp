#include "tests/unit/support.hpp"
#include "tools/runner/progress.hpp"
#include "tools/runner/reports.hpp"

#include <algorithm>

using namespace support;
using runner::State;

namespace {

std::string refusal_of(const std::string& typed) {
    try {
        return runner::select(course(), typed).name();
    } catch (const runner::UsageError& error) {
        return error.what();
    }
}

} // namespace

TEST_CASE("a chapter answers to four spellings, and an exercise to three", "[runner]") {
    for (const char* typed : {"8", "08", "vector_add", "08_vector_add"}) {
        CHECK(runner::select(course(), typed).name() == "08_vector_add");
    }
    for (const auto& exercise : runner::all_exercises(course())) {
        CHECK(runner::select(course(), exercise.name).name() == exercise.name);
        CHECK(runner::select(course(), exercise.stem()).name() == exercise.name);
        CHECK(runner::select(course(), exercise.file).name() == exercise.name);
    }
}

TEST_CASE("an unknown name gets the nearest ones", "[runner]") {
    CHECK(has(refusal_of("vector_ad"), "The nearest are 08_vector_add,"));
    CHECK(has(refusal_of("fence"), "07_fences"));
    CHECK(has(refusal_of("99"), "The nearest are " + course().back().full_name()));
    for (const std::string& typed : {std::string{}, std::string(5000, '9'), std::string{"../{}"}}) {
        CHECK(has(refusal_of(typed), "The nearest are"));
    }
}

TEST_CASE("a pass is kept until either of the exercise's files changes", "[runner]") {
    const Folder root;
    const auto& exercise = *runner::select(course(), "08_saxpy").exercise;
    const auto state = [&] { return runner::Progress{root.path}.state_of(exercise); };
    root.write(exercise.file, "solved");
    runner::Progress progress{root.path};
    CHECK(state() == State::unsolved);
    progress.record(exercise, State::skipped, progress.fingerprint(exercise));
    CHECK(state() == State::skipped);
    progress.record(exercise, State::passed, progress.fingerprint(exercise));
    CHECK(state() == State::passed);
    root.write("exercises/08_vector_add/saxpy.comp", "changed");
    CHECK(state() == State::unsolved);
}

TEST_CASE("progress in format 1 opens", "[runner]") {
    const Folder root;
    const auto& exercise = *runner::select(course(), "08_saxpy").exercise;
    root.write(exercise.file, "a");
    root.write(
        ".workbook/progress.json",
        R"({"version":1,"exercises":{"08_saxpy":{"result":"passed","fingerprint":"af63dc4c8601ec8c"}}})");
    CHECK(runner::Progress{root.path}.state_of(exercise) == State::passed);
}

TEST_CASE("damaged progress is set aside, and newer progress is left alone", "[runner]") {
    const Folder root;
    root.write(".workbook/progress.json", "{\"version\":1,\"exer");
    const runner::Progress recovered{root.path};
    CHECK(std::ranges::count(fs::directory_iterator{root.path / ".workbook"},
                             "{\"version\":1,\"exer", support::read) == 1);

    const auto newer = root.write(".workbook/progress.json", R"({"version":2})");
    CHECK_THROWS_AS(runner::Progress{root.path}, runner::UsageError);
    CHECK(read(newer) == R"({"version":2})");
}

TEST_CASE("a student's output stays text in a JUnit report", "[runner]") {
    const auto xml = runner::junit_report(
        {{"00_halve", "00", 1, "<b>&\"\x01\xFF\nmore"}, {"01_x", "01", 77, "why"}}, 5);
    CHECK(has(xml, "message=\"&#60;b&#62;&#38;&#34;?\xEF\xBF\xBD\""));
    CHECK(has(xml, R"(tests="2" failures="1" errors="0" skipped="1")"));
}
