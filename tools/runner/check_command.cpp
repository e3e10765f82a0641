#include "tools/runner/build.hpp"
#include "tools/runner/commands.hpp"
#include "tools/runner/extras.hpp"
#include "tools/runner/junit.hpp"
#include "tools/runner/progress.hpp"
#include "tools/runner/terminal.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

namespace runner {
namespace {

using toolchain::Status;

std::string indented(const std::string& text) {
    std::istringstream stream{text};
    std::string result;
    for (std::string line; std::getline(stream, line);) {
        result += "  " + line + '\n';
    }
    return result;
}

// Runs the Catch2 check of this name on a program that is already built.
Result judge(const Selection& selection, const std::string& program, const CheckRequest& request) {
    const std::string check = "check" + selection.chapter->id;
    const auto executable = std::filesystem::path{toolchain::build_dir} / "bin" / check;
    if (!std::filesystem::exists(executable)) {
        const bool is_first =
            !std::filesystem::exists(executable.parent_path().parent_path() / "tests/libjudge.a");
        fmt::print(stderr, "Building the checks of chapter {}{}…\n", selection.chapter->id,
                   is_first ? ", and the judge, which is slow this once" : "");
    }
    build_tools({check});
    process::Command command{{executable.string(), selection.name(), "--program", program, "--seed",
                              std::to_string(request.seed.value_or(0))}};
    if (!request.device.empty()) {
        command.words.insert(command.words.end(), {"--device", request.device});
    }
    const auto outcome = process::capture(command);
    fmt::print(stderr, "{}", outcome.err);
    if (outcome.ending != process::Ending::exited || outcome.out.empty()) {
        throw UsageError{"the check itself broke: " + process::shell_text(command.words)};
    }
    return {selection.name(), selection.chapter->full_name(), outcome.code, outcome.out};
}

std::optional<Result> skip_without_packages(const Selection& selection) {
    const auto missing = provide_packages(*selection.chapter);
    if (!missing) {
        return std::nullopt;
    }
    return Result{
        selection.name(), selection.chapter->full_name(), Status::skipped,
        fmt::format("– {}: not checked\n\n  It cannot be built: {}\n", selection.name(), *missing)};
}

Result build_and_judge(const Selection& selection, const CheckRequest& request) {
    if (const auto skip = skip_without_packages(selection)) {
        return *skip;
    }
    const std::string target = (request.solution ? "solution" : "ex") + selection.name();
    if (const auto errors = build({target})) {
        return {selection.name(), selection.chapter->full_name(), Status::failed,
                fmt::format("✗ {}: it does not build\n\n{}", selection.name(), indented(*errors))};
    }
    return judge(selection, toolchain::program_of(target).string(), request);
}

void print(const Result& result, bool in_full) {
    const auto end = result.text.find('\n');
    const Colour colour = result.status == Status::passed    ? Colour::green
                          : result.status == Status::skipped ? Colour::yellow
                                                             : Colour::red;
    fmt::print("{}{}", paint(colour, result.text.substr(0, end)),
               in_full ? result.text.substr(end) : "\n");
    std::fflush(stdout);
}

void print_way_on(const Exercise& exercise) {
    fmt::print("\n  Edit:   {}\n  Read:   chapter {}, \"{}\"\n  Stuck:  ./workbook hint {}\n",
               exercise.file, exercise.id(), exercise.section, exercise.name);
}

std::vector<Exercise> requested_exercises(const Course& course, const CheckRequest& request,
                                          const Progress& progress) {
    if (!request.name.empty()) {
        const Selection selection = select(course, request.name);
        return selection.exercise != nullptr ? std::vector{*selection.exercise}
                                             : selection.chapter->exercises;
    }
    const auto next = progress.next_unsolved(course);
    return request.all || !next ? all_exercises(course) : std::vector{*next};
}

void print_totals(const std::vector<Result>& results) {
    const auto count = [&](int status) {
        return std::ranges::count(results, status, &Result::status);
    };
    fmt::print("\n{} passed, {} failed, {} skipped\n", count(Status::passed), count(Status::failed),
               count(Status::skipped));
    const auto failure = std::ranges::find(results, Status::failed, &Result::status);
    if (failure != results.end()) {
        fmt::print("To see why: ./workbook check {}\n", failure->name);
    }
}

std::vector<Result> check_exercises(const Course& course, const CheckRequest& request) {
    Progress progress{toolchain::source_dir};
    const auto exercises = requested_exercises(course, request, progress);
    const bool is_alone = exercises.size() == 1;
    std::vector<Result> results;
    for (const Exercise& exercise : exercises) {
        const std::string fingerprint = progress.fingerprint(exercise);
        const Result& result =
            results.emplace_back(build_and_judge(select(course, exercise.name), request));
        print(result, is_alone || result.status != Status::failed);
        if (result.status == Status::broken) {
            return results; // The machine is at fault, so the next would say the same.
        }
        if (!request.solution) {
            const State state = result.status == Status::passed    ? State::passed
                                : result.status == Status::skipped ? State::skipped
                                                                   : State::unsolved;
            progress.record(exercise, state, fingerprint);
        }
    }
    if (!is_alone) {
        print_totals(results);
    } else if (results[0].status == Status::failed) {
        print_way_on(exercises[0]);
    } else if (const auto next = progress.next_unsolved(course); next && !request.solution) {
        fmt::print("\n  Next:   {}. {}\n  Edit:   {}\n", next->name, next->task, next->file);
    }
    return results;
}

std::vector<Result> check_program(const Course& course, const CheckRequest& request,
                                  const std::string& program) {
    const Selection selection = select(course, request.name);
    if (!std::filesystem::is_regular_file(program)) {
        throw UsageError{fmt::format(
            "--program {}: there is no such file, or it is a folder. Give the path of your "
            "built program.",
            program)};
    }
    const auto skip = skip_without_packages(selection);
    const Result result = skip ? *skip : judge(selection, program, request);
    print(result, true);
    if (result.status == Status::failed) {
        fmt::print("\n  Read:   chapter {}, \"{}\"\n", selection.chapter->id,
                   selection.exercise != nullptr ? selection.exercise->section
                                                 : "Your own version");
    }
    return {result};
}

} // namespace

int check_command(const Course& course, const CheckRequest& typed) {
    CheckRequest request = typed;
    request.seed = typed.seed.value_or(std::random_device{}() % 100'000);
    std::ofstream report;
    if (!request.junit.empty()) {
        report.open(request.junit, std::ios::binary);
        if (!report) {
            throw UsageError{"cannot write " + request.junit + ". Does its folder exist?"};
        }
    }
    const auto results = request.program ? check_program(course, request, *request.program)
                                         : check_exercises(course, request);
    if (report.is_open() && !(report << junit_report(results, *request.seed) << std::flush)) {
        throw UsageError{"cannot write " + request.junit + ". Is the disk full?"};
    }
    for (const Status worst : {Status::broken, Status::failed, Status::skipped}) {
        if (std::ranges::count(results, worst, &Result::status) > 0) {
            return worst;
        }
    }
    return Status::passed;
}

} // namespace runner
