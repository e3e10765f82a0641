#include "tests/unit/support.hpp"
#include "tools/process/waiting.hpp"

#include <thread>

using namespace std::chrono_literals;
using process::Ending;

TEST_CASE("output, error and status are captured apart", "[process]") {
    const auto outcome =
        process::capture({{"sh", "-c", "cat; echo a >/dev/stdout; echo b >&2; exit 3"}});
    CHECK(outcome.ending == Ending::exited);
    CHECK(outcome.code == 3);
    CHECK(outcome.out == "a\n");
    CHECK(outcome.err == "b\n");
}

TEST_CASE("each bad ending has its own name", "[process]") {
    CHECK(process::capture({{"/no/such/program"}}).ending == Ending::not_started);
    CHECK(process::capture({{"sh", "-c", "kill -SEGV $$"}}).ending == Ending::signalled);
    CHECK(process::capture({.words{"sleep", "600"}, .time_limit = 50ms}).ending ==
          Ending::timed_out);
    CHECK(process::capture({.words{"yes"}, .output_limit = 1000}).ending == Ending::flooded);
}

TEST_CASE("a child left in the background does not hold the capture open", "[process]") {
    const auto outcome =
        process::capture({.words{"sh", "-c", "sleep 600 & echo done"}, .time_limit = 60s});
    CHECK(outcome.succeeded());
    CHECK(outcome.out == "done\n");
}

TEST_CASE("opening the side channel again loses nothing", "[process]") {
    const support::Folder folder;
    const auto pipe = folder.path / "side";
    const auto outcome = process::capture(
        {.words{"sh", "-c", R"(echo a >"$0"; echo b >"$0")", pipe}, .side_channel = pipe});
    CHECK(outcome.side == "a\nb\n");
}

TEST_CASE("quoted words come back from a shell unchanged", "[process]") {
    const auto command =
        process::shell_text({"printf", "%s|", "a b", "it's", "$(false)", "", "한글"});
    CHECK(process::capture({{"sh", "-c", command}}).out == "a b|it's|$(false)||한글|");
}

TEST_CASE("a command is heard line by line, and can be cancelled", "[process]") {
    static std::stop_source source; // GCC 12 takes a local one for uninitialised.
    std::string heard;
    const auto outcome = process::capture(
        {.words{"sh", "-c", "trap '' TERM; printf 'a\\nb'; sleep 0.1; echo c; sleep 600"},
         .grace = 10ms,
         .cancellation = source.get_token(),
         .on_line = [&](std::string_view line) {
             heard += std::string{line} + '|';
             if (line == "bc") {
                 source.request_stop();
             }
         }});
    CHECK(outcome.ending == Ending::interrupted);
    CHECK(heard == "a|bc|");
}

TEST_CASE("a waiting command goes on at its cue, and its time limit starts there", "[process]") {
    process::Waiting waiting{
        {.words{"sh", "-c", "read cue && echo went && sleep 600"}, .time_limit = 1s}};
    std::this_thread::sleep_for(1200ms);
    const auto outcome = waiting.go({});
    CHECK(outcome.out == "went\n");
    CHECK(outcome.ending == Ending::timed_out);
    CHECK(process::Waiting{{{"true"}}}.go({}).succeeded());
}

TEST_CASE("a waiting command that is not needed can tidy up", "[process]") {
    const support::Folder folder;
    std::optional<process::Waiting> waiting{process::Command{
        .words{"sh", "-c", R"(read cue || echo tidy >"$0")", folder.path / "note"}, .grace = 60s}};
    waiting.reset();
    CHECK(support::read(folder.path / "note") == "tidy\n");
}
