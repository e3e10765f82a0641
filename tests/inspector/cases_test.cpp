// Runs each case of cases/ under `inspect`: wrong, right, and right on the native device.

#include "tests/inspector/support.hpp"

#include <set>
#include <sstream>

using namespace support;

namespace {

struct Listed {
    std::string group;
    std::string name;
    std::string finding;
};

std::vector<Listed> listed_cases() {
    std::istringstream list{run({cases_program()}).out};
    std::vector<Listed> all;
    for (Listed each; list >> each.group >> each.name >> each.finding;) {
        all.push_back(each);
    }
    return all;
}

process::Environment environment_of(const Listed& twin) {
    return twin.group == "windows" ? this_display() : process::Environment{};
}

void check_right(const Listed& twin, std::vector<std::string> options) {
    options.insert(options.end(), {"--", cases_program(), twin.name});
    const Inspected right = inspect(options, environment_of(twin));
    CAPTURE(options, right.outcome.err);
    CHECK(right.outcome.succeeded());
    CHECK(right.outcome.out == "done\n");
    CHECK(right.ids.empty());
}

void check_wrong(const Listed& twin) {
    const Inspected wrong =
        inspect({"--", cases_program(), twin.name, "wrong"}, environment_of(twin));
    CAPTURE(twin.name, wrong.outcome.err);
    CHECK_FALSE((has(wrong.outcome.err, "Sanitizer") || has(wrong.outcome.err, "runtime error")));
    CHECK((wrong.ids.empty() ? "" : wrong.ids.front()) == twin.finding);
    if (inspection::kind_named(twin.finding)->is_unchecked) {
        CHECK(wrong.outcome.code == toolchain::skipped);
        CHECK(wrong.outcome.out == "done\n");
    } else {
        CHECK(wrong.outcome.code == toolchain::failed);
    }
}

void check_group(std::string_view group) {
    auto twins = listed_cases();
    std::erase_if(twins, [&](const Listed& each) { return each.group != group; });
    REQUIRE_FALSE(twins.empty());
    for (const Listed& twin : twins) {
        check_right(twin, {});
        check_right(twin, {"--native"});
        if (twin.finding != "none") {
            check_wrong(twin);
        }
    }
}

} // namespace

#define GROUP_TEST(group)                                                                          \
    TEST_CASE("each mistake is named, and its twin is clean: " group, "[" group "]") {             \
        check_group(group);                                                                        \
    }

GROUP_TEST("addresses")
GROUP_TEST("descriptors")
GROUP_TEST("device")
GROUP_TEST("drawing")
GROUP_TEST("hazards")
GROUP_TEST("host")
GROUP_TEST("images")
GROUP_TEST("memory")
GROUP_TEST("queues")
GROUP_TEST("timestamps")
GROUP_TEST("twins")
GROUP_TEST("windows")

TEST_CASE("every kind of finding has a case that earns it", "[findings]") {
    const auto all = listed_cases();
    std::string shaders;
    for (const auto& file :
         fs::directory_iterator{fs::path{toolchain::source_dir} / "tests/inspector/traced"}) {
        shaders += read(file);
    }
    for (const inspection::Kind& kind : inspection::catalogue()) {
        if ((kind.chapter == "19" || kind.chapter == "21") &&
            std::ranges::count(all, "drawing", &Listed::group) == 0) {
            continue; // Its packages are missing, which the chapter's test reports as a skip.
        }
        CAPTURE(kind.id);
        CHECK((std::ranges::count(all, kind.id, &Listed::finding) > 0 ||
               has(shaders, ": " + kind.id + ": ")));
    }
}
