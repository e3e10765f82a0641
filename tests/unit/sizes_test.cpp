// From chapter 09 on, a program works at every size, or refuses it with the reason.

#include "tests/unit/support.hpp"

#include <algorithm>

using namespace support;

namespace {

struct Program {
    const char* chapter;
    std::vector<std::string> before_the_file;
    std::size_t numbers_in_an_item = 1;
    const char* label = "out:";
};

std::vector<Program> programs() {
    std::vector<Program> all{{"09_barriers", {}},
                             {"10_staging", {}},
                             {"11_texel_buffers", {"1"}, 4},
                             {"12_push_constants", {"1"}, 4},
                             {"14_shared_memory", {}},
                             {"15_opengl", {}, 1, "opengl add:"},
                             {"16_debugging", {"0"}},
                             {"17_buffer_layout", {"1"}, 7}};
    std::erase_if(all, [](const Program& each) { return !is_built(each.chapter); });
    return all;
}

process::Outcome run_on(const Program& program, std::size_t numbers) {
    std::string text(2 * numbers, ' ');
    for (std::size_t i = 0; i < numbers; ++i) {
        text[2 * i] = '2';
    }
    const Folder folder;
    std::vector<std::string> words = program.before_the_file;
    words.insert(words.begin(), chapter_program(program.chapter));
    words.push_back(folder.write("numbers.txt", text));
    return run(words);
}

std::size_t numbers_after(const std::string& out, std::string_view label) {
    const std::string_view line = std::string_view{out}.substr(out.find(label) + label.size());
    return static_cast<std::size_t>(std::ranges::count(line.substr(0, line.find('\n')), ' '));
}

void require_refusal(const process::Outcome& outcome, std::string_view reason) {
    CAPTURE(outcome.err);
    CHECK(outcome.ending == process::Ending::exited);
    CHECK(outcome.code != 0);
    CHECK(outcome.err.starts_with("error: "));
    CHECK(has(outcome.err, reason));
}

} // namespace

TEST_CASE("no numbers are refused, and one item or a prime count of them works", "[sizes]") {
    for (const Program& program : programs()) {
        CAPTURE(program.chapter);
        require_refusal(run_on(program, 0), "holds no numbers");
        for (const std::size_t items : {1U, 1009U}) {
            const auto outcome = run_on(program, items * program.numbers_in_an_item);
            REQUIRE(outcome.succeeded());
            CHECK(numbers_after(outcome.out, program.label) == items * program.numbers_in_an_item);
        }
        if (program.numbers_in_an_item > 1) {
            require_refusal(run_on(program, program.numbers_in_an_item + 1),
                            "its last group has 1");
        }
    }
}

TEST_CASE("more than 65,535 workgroups work, or are refused with the limit", "[sizes]") {
    constexpr std::size_t items = std::size_t{65535} * 64 + 1;
    for (const Program& program : programs()) {
        CAPTURE(program.chapter);
        const auto outcome = run_on(program, items * program.numbers_in_an_item);
        if (outcome.succeeded()) {
            CHECK(numbers_after(outcome.out, program.label) == items * program.numbers_in_an_item);
        } else {
            // Chapter 17's bodies outgrow a storage buffer first.
            require_refusal(outcome, has(outcome.err, "bytes") ? "maxStorageBufferRange" : "65535");
        }
    }
}

TEST_CASE("chapter 13 refuses an empty grid, a huge one, and a cell outside it", "[sizes]") {
    const std::string program = chapter_program("13_workgroups");
    require_refusal(run({program, "0", "5"}), "from 1 to");
    require_refusal(run({program, "100000", "100000"}), "maxStorageBufferRange");
    require_refusal(run({program, "4294967295", "4294967295"}), "(max");
    require_refusal(run({program, "5", "5", "5"}), "from 0 to 4");
}
