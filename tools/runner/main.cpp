// What ./workbook hands over to once the toolchain is in place. Its --help is the launcher's.

#include "tools/runner/commands.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>

namespace {

using namespace runner;

void describe_check(CLI::App& check, CheckRequest& request) {
    auto* name = check.add_option("NAME", request.name,
                                  "An exercise or a chapter (default: the next unsolved)");
    check.add_flag("--all", request.all, "Every exercise")->excludes(name);
    auto* solution = check.add_flag("--solution", request.solution, "Check the solution instead");
    check.add_option("--program", request.program, "Judge this program by the chapter's contract")
        ->type_name("PATH")
        ->needs(name)
        ->excludes(solution);
    check.add_option("--seed", request.seed, "The seed of the inputs (default: a new one)")
        ->check(CLI::Range(0U, UINT32_MAX).description(""));
    check.add_option("--device", request.device, "Use this device instead of lavapipe");
    check.add_option("--junit", request.junit, "Also write the verdicts to this file");
}

int dispatch(const std::vector<std::string>& words) {
    const Course course = load_course(toolchain::source_dir);
    // What follows these three belongs to another program, --help included.
    if (words.size() >= 2 && words[0] == "run" && !words[1].starts_with('-')) {
        return run_command(course, words[1], {words.begin() + 2, words.end()});
    }
    if (!words.empty() && words[0] == "test") {
        return test_command(course, {words.begin() + 1, words.end()});
    }
    if (!words.empty() && words[0] == "inspect") {
        return inspect_command({words.begin() + 1, words.end()});
    }

    CLI::App app{"The Vulkan Compute Workbook", "./workbook"};
    app.require_subcommand(1);
    // The command's own help shows what was meant better than the parser's words do.
    app.failure_message([](const CLI::App* parsed, const CLI::Error& error) {
        return std::string{"error: "} + error.what() + "\n\n" + parsed->help();
    });
    std::string name;
    auto* run = app.add_subcommand("run", "Build and run a chapter or an exercise");
    run->add_option("NAME", name, "Such as 08 or 08_saxpy. What follows it goes to the program")
        ->required();
    CheckRequest request;
    auto* check = app.add_subcommand("check", "Judge your work");
    describe_check(*check, request);
    bool as_json = false;
    auto* list = app.add_subcommand("list", "Show the exercises and your progress");
    list->add_flag("--json", as_json, "For other programs to read");
    std::size_t number = 1;
    auto* hint = app.add_subcommand("hint", "Show one hint");
    hint->add_option("NAME", name, "An exercise (default: the next unsolved)");
    hint->add_option("NUMBER", number, "1, 2 or 3: from a nudge to nearly the answer");
    try {
        app.parse(std::vector<std::string>{words.rbegin(), words.rend()});
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? toolchain::passed : toolchain::broken;
    }
    if (check->parsed()) {
        return check_command(course, request);
    }
    if (list->parsed()) {
        return list_command(course, as_json);
    }
    return hint->parsed() ? hint_command(course, name, number) : run_command(course, name, {});
}

} // namespace

int main(int argc, char** argv) {
    try {
        return dispatch({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return toolchain::broken;
    }
}
