// The catalogue, and the reading of the layers' reports.

#include "tests/inspector/support.hpp"
#include "tools/inspector/range.hpp"

#include <random>

using namespace support;

TEST_CASE("every kind sends the reader to a heading that exists", "[findings]") {
    const fs::path book = fs::path{toolchain::source_dir} / "book";
    for (const inspection::Kind& kind : inspection::catalogue()) {
        const auto chapter = std::ranges::find(course(), kind.chapter, &runner::Chapter::id);
        const std::string page = chapter != course().end() ? chapter->full_name() : "inspect";
        CAPTURE(kind.id, page, kind.section);
        CHECK(has(read(book / (page + ".md")), "# " + kind.section + '\n'));
        CHECK(inspection::kind_named(kind.id) == &kind);
    }
}

TEST_CASE("a report can be withdrawn, and its text stays text", "[findings]") {
    const auto findings =
        inspection::findings_of({.side = "inspector\tpool-too-small\t1 \tfirst\n"
                                         "inspector\tno-flush\t1 a\t\x1b[2J {}\tsecond line\n"
                                         "inspector\tno-such-id\t1 \tignored\n"
                                         "inspector\tpool-too-small\t1 \t\n"
                                         "inspector\t"});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message == "?[2J {}\nsecond line");
}

TEST_CASE("a map of ranges agrees with a plain array", "[findings]") {
    std::mt19937 random{1};
    inspector::RangeMap<int> map;
    std::vector<int> plain(64, -1);
    for (int turn = 1; turn < 2000; ++turn) {
        const inspector::Range range{random() % 65, random() % 65};
        const auto part = std::span{plain}.subspan(range.begin, range.size());
        REQUIRE(map.has_any(range) == std::ranges::any_of(part, [](int x) { return x >= 0; }));
        if (turn % 3 == 0) {
            map.assign(range, turn);
            std::ranges::fill(part, turn);
        } else if (turn % 3 == 1) {
            map.erase(range);
            std::ranges::fill(part, -1);
        } else {
            map.fill(range);
            std::ranges::replace(part, -1, 0);
        }
        std::vector<int> seen(64, -1);
        map.for_each({0, 64}, [&](inspector::Range run, int value) {
            std::ranges::fill(std::span{seen}.subspan(run.begin, run.size()), value);
        });
        REQUIRE(seen == plain);
    }
}
