// What ./workbook hands over to once the toolchain is in place. Its --help is the launcher's.

#include "tools/platform/platform.hpp"
#include "tools/runner/added.hpp"
#include "tools/runner/commands.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>

namespace {

using namespace runner;

constexpr const char* next_by_default = "An exercise (default: the next unsolved)";

// What was typed. Each command uses a part of it.
struct Typed {
    CheckRequest check;
    GradeRequest grade;
    std::string name;
    std::string output;
    std::optional<std::size_t> number;
    bool as_json = false;
};

void add_seed(CLI::App& command, std::optional<unsigned>& seed) {
    command.add_option("--seed", seed, "The seed of the inputs (default: a new one)")
        ->check(CLI::Range(0U, UINT32_MAX).description(""));
}

// What `check` and `watch` share. Returns the options that say whose version is meant.
std::vector<CLI::Option*> describe_subject(CLI::App& command, CheckRequest& request) {
    auto* name = command.add_option("NAME", request.name,
                                    "An exercise or a chapter (default: the next unsolved)");
    auto* mine = command.add_flag_callback(
        "--mine", [&] { request.version = Version::mine; },
        "Your version of a chapter, from `new`");
    auto* chapter = command.add_flag_callback(
        "--chapter", [&] { request.version = Version::chapter; },
        "The chapter's program, as you have edited it");
    add_seed(command, request.seed);
    return {mine->needs(name), chapter->needs(name)->excludes(mine)};
}

void describe_check(CLI::App& check, CheckRequest& request) {
    const auto versions = describe_subject(check, request);
    auto* name = check.get_option("NAME");
    check.add_flag("--all", request.all, "Every exercise")->excludes(name);
    auto* solution = check.add_flag_callback(
        "--solution", [&] { request.version = Version::solution; }, "The solution instead");
    auto* program =
        check.add_option("--program", request.program, "This program, by the chapter's contract");
    program->type_name("PATH")->needs(name)->excludes(solution);
    for (CLI::Option* version : versions) {
        version->excludes(solution, program);
    }
    check.add_option("--device", request.device, "Use this device instead of lavapipe");
    check.add_option("--junit", request.junit, "Also write the verdicts to this file")
        ->type_name("FILE");
    check.add_flag("--verdict-only", request.verdict_only)->group("");
    check.add_flag("--on-cue", request.is_on_cue)->group("");
}

void describe_grade(CLI::App& grade, GradeRequest& request) {
    grade.add_option("FOLDER", request.folder, "It holds a folder for each student")->required();
    grade.add_option("NAME", request.names, "Exercises or chapters (default: all)");
    grade.add_option("--csv", request.csv, "Where the marks go (default: grades.csv)")
        ->type_name("FILE");
    add_seed(grade, request.seed);
}

int parse_and_run(const Course& shipped, const std::vector<std::string>& words) {
    CLI::App app{"The Vulkan Compute Workbook", "./workbook"};
    app.require_subcommand(1);
    // The command's own help shows what was meant better than the parser's words do.
    app.failure_message([](const CLI::App* parsed, const CLI::Error& error) {
        return std::string{"error: "} + error.what() + "\n\n" + parsed->help();
    });
    Typed typed;
    std::function<int()> chosen;
    const auto course = [&] { return with_added_exercises(shipped, toolchain::source_dir); };
    const auto command = [&](const char* name, const char* summary,
                             const std::function<int()>& action) -> CLI::App& {
        return *app.add_subcommand(name, summary)->callback([&, action] { chosen = action; });
    };

    command("run", "Build and run a chapter or an exercise",
            [&] { return run_command(course(), typed.name, {}); })
        .add_option("NAME", typed.name,
                    "Such as 08, 08_saxpy or 08 --mine. What follows goes to the program")
        ->required();
    describe_check(
        command("check", "Judge your work", [&] { return check_command(course(), typed.check); }),
        typed.check);
    describe_subject(command("watch", "Judge your work on every save",
                             [&] { return watch_command(course(), typed.check); }),
                     typed.check);
    command("list", "Show the exercises and your progress", [&] {
        return list_command(course(), typed.as_json);
    }).add_flag("--json", typed.as_json, "For other programs to read");
    auto& hint = command("hint", "Show one more hint",
                         [&] { return hint_command(course(), typed.name, typed.number); });
    hint.add_option("NAME", typed.name, next_by_default);
    hint.add_option("NUMBER", typed.number, "Only this one: 1, 2 or 3");
    command("solution", "Show how the solution differs from your file", [&] {
        return solution_command(course(), typed.name);
    }).add_option("NAME", typed.name, next_by_default);
    command("reset", "Back up your files, and put the starter in their place",
            [&] { return reset_command(course(), typed.name); })
        .add_option("NAME", typed.name, "An exercise")
        ->required();
    command("new", "Start your own version of a chapter",
            [&] { return new_command(course(), typed.name); })
        .add_option("NAME", typed.name, "A chapter")
        ->required();

    describe_grade(command("grade", "Judge a class's exercises. This runs their code",
                           [&] { return grade_command(course(), typed.grade); }),
                   typed.grade);
    command("add", "Bring a teacher's exercises into the course",
            [&] { return add_command(shipped, typed.name); })
        .add_option("FOLDER", typed.name, "An exercise's folder, or a folder of them")
        ->required();
    command("remove", "Take an added exercise out again",
            [&] { return remove_command(typed.name); })
        .add_option("NAME", typed.name, "Such as 08_cube")
        ->required();
    auto& handout = command("handout", "Copy your own exercises without their solutions",
                            [&] { return handout_command(shipped, typed.name, typed.output); });
    handout.add_option("FOLDER", typed.name, "As for `add`")->required();
    handout.add_option("OUTPUT", typed.output, "A new folder")->required();

    try {
        app.parse(std::vector<std::string>{words.rbegin(), words.rend()});
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? toolchain::passed : toolchain::broken;
    }
    return chosen();
}

int dispatch(const std::vector<std::string>& words) {
    const Course shipped = load_course(toolchain::source_dir);
    // What follows these four belongs to another program, --help included.
    if (words.size() >= 2 && words[0] == "run" && !words[1].starts_with('-')) {
        return run_command(with_added_exercises(shipped, toolchain::source_dir), words[1],
                           {words.begin() + 2, words.end()});
    }
    if (!words.empty() && words[0] == "test") {
        return test_command(shipped, {words.begin() + 1, words.end()});
    }
    if (!words.empty() && words[0] == "bench") {
        return bench_command(shipped, {words.begin() + 1, words.end()});
    }
    if (!words.empty() && words[0] == "inspect") {
        return inspect_command({words.begin() + 1, words.end()});
    }
    return parse_and_run(shipped, words);
}

} // namespace

int main(int argc, char** argv) {
    platform::prepare_terminal();
    try {
        return dispatch({argv + 1, argv + argc});
    } catch (const SetupError& error) {
        std::fprintf(stderr, "error: %s\n%s\n", error.what(), toolchain::see_the_doctor);
    } catch (const fs::filesystem_error& error) {
        std::fprintf(stderr, "error: %s: %s.\n", error.path1().string().c_str(),
                     error.code().message().c_str());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    return toolchain::broken;
}
