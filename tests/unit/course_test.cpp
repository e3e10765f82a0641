// The course audits itself: every chapter and exercise has all of its parts.

#include "tests/unit/support.hpp"

#include <nlohmann/json.hpp>

#include <regex>
#include <set>

using namespace support;

namespace {

fs::path in_checkout(const std::string& path) {
    return fs::path{toolchain::source_dir} / path;
}

// The first group of each match.
std::vector<std::string> find_all(const std::string& text, const char* pattern) {
    const std::regex expression{pattern};
    return {std::sregex_token_iterator{text.begin(), text.end(), expression, 1}, {}};
}

std::string page_of(const runner::Chapter& chapter) {
    return read(in_checkout("book/" + chapter.full_name() + ".md"));
}

} // namespace

TEST_CASE("each chapter from 01 on has a fill, a fix and a build exercise", "[course]") {
    for (const auto& chapter : course()) {
        std::set<std::string> kinds;
        for (const auto& exercise : chapter.exercises) {
            kinds.insert(exercise.kind);
        }
        CAPTURE(chapter.id);
        CHECK(kinds == (chapter.id == "00" ? std::set<std::string>{"fill"}
                                           : std::set<std::string>{"fill", "fix", "build"}));
    }
}

TEST_CASE("the chapters where learners give up have five exercises or more", "[course]") {
    for (const char* name : {"barriers", "workgroups", "shared_memory"}) {
        CHECK(runner::select(course(), name).chapter->exercises.size() >= 5);
    }
}

TEST_CASE("each exercise has three hints, two wrong answers and another right one", "[course]") {
    for (const auto& exercise : runner::all_exercises(course())) {
        CAPTURE(exercise.name);
        const auto answers =
            read(in_checkout("tests/answers/" + exercise.chapter + "/" + exercise.stem() + ".txt"));
        CHECK(runner::hints_of(exercise).size() == 3);
        CHECK(find_all('\n' + answers, "\n(wrong) ").size() >= 2);
        CHECK(has('\n' + answers, "\nright "));
        if (exercise.file.ends_with(".comp")) { // Then the student has nothing to do in the frame.
            CHECK_FALSE(has(
                read(in_checkout("solutions/" + exercise.chapter + "/" + exercise.stem() + ".cpp")),
                "// SOLUTION"));
        }
    }
}

TEST_CASE("a chapter and its exercises include only helpers that are already taught", "[course]") {
    const auto manifest = nlohmann::json::parse(read(in_checkout("manifest.json")));
    auto taught = manifest["plumbing"].get<std::set<std::string>>();
    std::set<std::pair<std::string, std::string>> lent; // To the exercises `with_own_helpers`.
    for (const auto& chapter : manifest["chapters"]) {
        for (const auto& exercise : chapter["exercises"]) {
            for (const std::string helper : chapter["teaches"]) {
                if (exercise.value("with_own_helpers", false)) {
                    lent.emplace(fs::path{exercise["file"].get<std::string>()}.stem(), helper);
                }
            }
        }
    }
    const auto require_only_taught = [&](const fs::path& file) {
        for (const auto& helper : find_all(read(file), R"(common/(\w+)\.[ch]pp")")) {
            CAPTURE(file, helper);
            CHECK((taught.contains(helper) || lent.contains({file.stem(), helper})));
        }
    };
    for (const auto& chapter : manifest["chapters"]) {
        const auto name =
            chapter["id"].get<std::string>() + "_" + chapter["name"].get<std::string>();
        taught.merge(chapter.value("plumbing", std::set<std::string>{}));
        if (chapter["id"] != "00") {
            for (const char* folder : {"chapters/", "solutions/"}) {
                for (const auto& file :
                     fs::recursive_directory_iterator{in_checkout(folder + name)}) {
                    if (file.is_regular_file()) {
                        require_only_taught(file);
                    }
                }
            }
        }
        for (const std::string helper : chapter["teaches"]) {
            taught.insert(helper);
            require_only_taught(in_checkout("common/" + helper + ".hpp"));
            require_only_taught(in_checkout("common/" + helper + ".cpp"));
        }
    }
    for (const auto& file : fs::directory_iterator{in_checkout("common")}) {
        CAPTURE(file.path());
        CHECK(taught.contains(file.path().stem().string()));
    }
    CHECK_FALSE(has(read(in_checkout("chapters/08_vector_add/main.cpp")), "#include \""));
}

TEST_CASE("each page has the book's shape, its own figure, and no pasted listing", "[course]") {
    const std::vector<std::string> shape{"The problem",      "The idea",        "The code",
                                         "Run it",           "What goes wrong", "Exercises",
                                         "Your own version", "Questions",       "Recap"};
    for (const auto& chapter : course()) {
        CAPTURE(chapter.id);
        const std::string page = page_of(chapter);
        CHECK(find_all(page, "\n## ([^\n]+)") == shape);
        CHECK(has(page, "figures/" + chapter.full_name() + ".svg"));
        CHECK(find_all(page, "(<details>)").size() >= 2);
        CHECK(find_all(page, "(```c|```glsl|\\\\code)").empty());
        for (const auto& exercise : chapter.exercises) {
            CAPTURE(exercise.name);
            CHECK(has(page, "# " + exercise.section + "\n"));
        }
    }
}

TEST_CASE("no result of a Vulkan call is dropped in a chapter, a helper or a solution",
          "[course]") {
    // The header says which functions return a VkResult.
    const auto returning = find_all(read(VKW_VULKAN_HEADER), R"(VkResult VKAPI_CALL (\w+)\()");
    REQUIRE(returning.size() > 100);
    for (const char* folder : {"chapters", "common", "solutions"}) {
        for (const auto& file : fs::recursive_directory_iterator{in_checkout(folder)}) {
            if (file.path().extension() != ".cpp") {
                continue;
            }
            for (const auto& call : find_all(read(file), R"([;{}][ ]*(?://[^\n]*)?\s*(vk\w+)\()")) {
                CAPTURE(file.path(), call);
                CHECK(std::ranges::count(returning, call) == 0);
            }
        }
    }
}

TEST_CASE("only the platform files include an operating system's headers", "[course]") {
    const std::set<std::string> allowed{
        "tools/platform/posix.cpp",
        "tools/platform/windows.cpp",
        "tools/inspector/platform/linux.cpp",
        "tools/inspector/platform/preload.c",
    };
    std::set<std::string> found;
    for (const char* folder :
         {"chapters", "common", "solutions", "tests/checks", "tests/judge", "tools"}) {
        for (const auto& file : fs::recursive_directory_iterator{in_checkout(folder)}) {
            const std::string text = file.is_regular_file() ? read(file) : "";
            for (const char* header : {"<sys/", "<unistd.h", "<fcntl.h", "<dlfcn.h", "<pthread.h",
                                       "<termios.h", "<poll.h", "<io.h", "<windows.h"}) {
                if (has(text, std::string{"#include "} + header)) {
                    found.insert(file.path().lexically_relative(toolchain::source_dir).string());
                }
            }
        }
    }
    CHECK(found == allowed);
}
