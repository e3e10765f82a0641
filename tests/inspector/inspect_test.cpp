// The command itself: its usage, its endings and its report.

#include "tests/inspector/support.hpp"

using namespace support;
using Ids = std::vector<std::string>;

TEST_CASE("wrong usage is status 2, and says what to type", "[inspect]") {
    for (const Ids& words : {Ids{}, Ids{"--"}, Ids{"true"}, Ids{"--nativ", "--", "true"}}) {
        const Inspected result = inspect(words);
        CAPTURE(words);
        CHECK(result.outcome.code == toolchain::broken);
        CHECK(has(result.outcome.err, "-- PROGRAM"));
    }
    CHECK(has(inspect({"--", "/no/such/program"}).outcome.err, "cannot start /no/such/program"));
    CHECK(inspect({"--device", "none such", "--", "true"}).outcome.code == toolchain::broken);
    const auto nowhere = run({inspect_program(), "--json", "/no/such/file", "--", "echo", "ran"});
    CHECK(nowhere.code == toolchain::broken);
    CHECK(nowhere.out.empty());
}

TEST_CASE("a program that never reached Vulkan is not clean", "[inspect]") {
    const Inspected result = inspect({"--", "true"});
    CHECK(result.outcome.code == toolchain::failed);
    CHECK(result.ids == Ids{"no-vulkan"});
}

TEST_CASE("the program gets its arguments and its streams untouched", "[inspect]") {
    const auto outcome =
        run({"sh", "-c",
             R"(echo in | "$0" -- sh -c 'cat; printf "%s|" "$@"' sh --json '[a,b]' -- '한 글')",
             inspect_program()});
    CHECK(outcome.out == "in\n--json|[a,b]|--|한 글|");
}

TEST_CASE("findings of both layers make one list, and outlive a crash", "[inspect]") {
    const Inspected result = inspect(
        {"--", "sh", "-c",
         R"(for i in 1 2; do "$0" no_flush wrong; "$0" empty_buffer wrong; done; kill -SEGV $$)",
         cases_program()});
    CHECK(result.outcome.code == toolchain::failed);
    REQUIRE(result.ids == Ids{"no-flush", "validation", "crashed"});
    CHECK(result.findings[1]["count"] == 2);
    CHECK(result.findings[1]["rule"] == "VUID-VkBufferCreateInfo-size-00912");
    for (const char* part :
         {"buffer 1", "vkCmdDispatch 1", "binding 0 (In)", "Phones", "chapter 10"}) {
        CHECK(has(result.findings[0]["message"].get<std::string>(), part));
    }
}

TEST_CASE("an interruption still gives the findings so far", "[inspect]") {
    const Inspected result =
        inspect({"--", "sh", "-c", R"("$0" no_flush wrong; kill -INT $PPID; exec sleep 20)",
                 cases_program()});
    CHECK(result.ids == Ids{"no-flush", "not-checked"});
}

TEST_CASE("--native shows the real device, and keeps the host checks", "[inspect]") {
    CHECK(inspect({"--native", "--", cases_program(), "family_0", "wrong"}).outcome.succeeded());
    CHECK(inspect({"--native", "--", cases_program(), "fence_alone", "wrong"}).ids ==
          Ids{"no-host-barrier"});
}

TEST_CASE("the environment cannot soften the report", "[inspect]") {
    const process::Environment changes{{"VKW_INSPECTOR_NATIVE", "1"},
                                       {"VK_LOADER_LAYERS_DISABLE", "*"}};
    CHECK(inspect({"--", cases_program(), "two_queues", "wrong"}, changes).ids ==
          Ids{"no-such-queue"});
}

TEST_CASE("the inspector's own look at a mapping is not taken for the program's", "[inspect]") {
    const Inspected result = inspect(
        {"--", "env", "VKW_INSPECTOR_LOG_CONTENTS=1", cases_program(), "scratch_never_read"});
    CHECK(result.outcome.succeeded());
}
