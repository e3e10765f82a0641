#include "tools/runner/commands.hpp"
#include "tools/runner/progress.hpp"
#include "tools/runner/reports.hpp"
#include "tools/runner/terminal.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace runner {
namespace {

using toolchain::Status;

Program program_elsewhere(const Selection& selection, const std::string& path) {
    if (!fs::is_regular_file(path)) {
        throw UsageError{fmt::format(
            "--program {}: there is no such file, or it is a folder. Give the path of your "
            "built program.",
            path)};
    }
    return {.selection = selection, .version = Version::mine, .elsewhere = path};
}

std::vector<Program> requested_programs(const Course& course, const CheckRequest& request,
                                        const Progress& progress) {
    if (request.program) {
        return {program_elsewhere(select(course, request.name), *request.program)};
    }
    if (request.version == Version::mine || request.version == Version::chapter) {
        return {program_for(select(course, request.name), request.version)};
    }
    std::vector<std::string> names;
    if (!request.name.empty()) {
        names = {request.name};
    } else if (const auto next = request.all ? std::nullopt : progress.next_unsolved(course)) {
        names = {next->name};
    }
    const auto selections = select_exercises(course, names);
    std::vector<Program> programs;
    for (const Selection& selection : selections) {
        if (request.version != Version::solution || selection.exercise->has_solution ||
            selections.size() == 1) {
            programs.push_back(program_for(selection, request.version));
        }
    }
    return programs;
}

void print_verdict(const Result& result, bool in_full) {
    const auto end = result.text.find('\n');
    fmt::print("{}{}", paint(colour_of(result.status), result.text.substr(0, end)),
               in_full ? result.text.substr(end) : "\n");
    std::fflush(stdout);
}

void remember(const Program& program, const Result& result, Progress& progress) {
    // A broken set-up says nothing of the exercise, and nor does a verdict on an older file.
    if (program.version != Version::student || result.status == Status::broken ||
        result.fingerprint != program.fingerprint()) {
        return;
    }
    const State state = result.status == Status::passed    ? State::passed
                        : result.status == Status::skipped ? State::skipped
                                                           : State::unsolved;
    progress.record(*program.selection.exercise, state, result.fingerprint);
}

void print_totals(const std::vector<Result>& results, Version version) {
    const auto count = [&](int status) {
        return std::ranges::count(results, status, &Result::status);
    };
    fmt::print("\n{} passed, {} failed, {} skipped{}\n", count(Status::passed),
               count(Status::failed), count(Status::skipped),
               count(Status::broken) > 0 ? fmt::format(", {} not judged", count(Status::broken))
                                         : "");
    const auto failure = std::ranges::find(results, Status::failed, &Result::status);
    if (failure != results.end()) {
        fmt::print("To see why: ./workbook check {}{}\n", failure->name,
                   version == Version::solution ? " --solution" : "");
    }
}

void print_way_on(const Course& course, const Program& program, const Result& result,
                  const Progress& progress) {
    const Exercise* const exercise = program.selection.exercise;
    const bool is_students = program.version == Version::student;
    if (result.status == Status::failed && is_students) {
        fmt::print("\n  Edit:   {}\n  Read:   chapter {}, \"{}\"\n  Stuck:  ./workbook hint {}\n",
                   shown(exercise->file), exercise->id(), exercise->section, exercise->name);
    } else if (result.status == Status::failed) {
        fmt::print("\n  Read:   chapter {}, \"{}\"\n", program.selection.chapter->id,
                   exercise != nullptr ? exercise->section : "Your own version");
    } else if (const auto next = progress.next_unsolved(course);
               next && is_students && result.status != Status::broken) {
        fmt::print("\n  Next:   {}. {}\n  Edit:   {}\n", next->name, next->task, shown(next->file));
    }
}

Status worst_of(const std::vector<Result>& results) {
    for (const Status worst : {Status::broken, Status::failed, Status::skipped}) {
        if (std::ranges::count(results, worst, &Result::status) > 0) {
            return worst;
        }
    }
    return Status::passed;
}

} // namespace

int check_command(const Course& course, const CheckRequest& request) {
    Progress progress{toolchain::source_dir};
    const auto programs = requested_programs(course, request, progress);
    const auto report =
        request.junit ? std::optional<ReportFile>{*request.junit} : std::optional<ReportFile>{};
    const Judging judging{.seed = request.seed.value_or(new_seed()),
                          .device = request.device,
                          .is_on_cue = request.is_on_cue};
    const bool is_alone = programs.size() == 1;
    int broken = 0; // When the machine is at fault, they all say the same.
    const auto results =
        judge(programs, judging, [&](const Program& program, const Result& result) {
            remember(program, result, progress);
            const bool is_first_broken = result.status == Status::broken && ++broken == 1;
            print_verdict(result, is_alone || is_first_broken || result.status == Status::skipped);
        });
    if (!is_alone) {
        print_totals(results, request.version);
    } else if (!request.verdict_only) {
        print_way_on(course, programs[0], results[0], progress);
    }
    if (broken > 0) {
        fmt::print("\n  {}\n", toolchain::see_the_doctor);
    }
    if (report) {
        report->write(junit_report(results, judging.seed));
    }
    return worst_of(results);
}

} // namespace runner
