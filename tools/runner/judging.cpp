#include "tools/runner/judging.hpp"

#include "tools/process/crew.hpp"
#include "tools/process/waiting.hpp"
#include "tools/runner/build.hpp"
#include "tools/runner/extras.hpp"
#include "tools/runner/shader_build.hpp"
#include "tools/runner/terminal.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace runner {
namespace {

using toolchain::Status;

Result verdict_on(const Program& program, Status status, std::string_view headline,
                  std::string_view detail) {
    const char* const mark = status == Status::failed ? "✗" : status == Status::broken ? "!" : "–";
    return {program.name(), program.selection.chapter->full_name(), status,
            fmt::format("{} {}: {}\n\n{}", mark, program.name(), headline, indented(detail))};
}

// The task is in a shader, and the C++ around it is still the solution's.
bool is_only_a_shader(const Program& program) {
    const Exercise* const exercise = program.selection.exercise;
    if (program.version != Version::student || exercise->is_added || !is_a_shader(exercise->file)) {
        return false;
    }
    const auto is_ours = [](const fs::path& own, const fs::path& ours) {
        return is_a_shader(own) || contents_of(own) == contents_of(ours);
    };
    return std::ranges::equal(program.sources,
                              program_for(program.selection, Version::solution).sources, is_ours);
}

process::Command check_command_for(const Program& program, const Judging& judging, unsigned jobs) {
    const bool is_ours = program.elsewhere.empty();
    process::Command command{
        {toolchain::tool(program.check()).string(), program.name(), "--program",
         is_ours ? toolchain::program_of(program.target).string() : program.elsewhere, "--seed",
         std::to_string(judging.seed),
         // A script may compile its shader to a fixed name, which two runs could not share.
         "--jobs", std::to_string(is_ours ? jobs : 1)}};
    if (is_only_a_shader(program)) {
        command.words.emplace_back("--our-frame");
    }
    if (!judging.device.empty()) {
        command.words.insert(command.words.end(), {"--device", judging.device});
    }
    if (program.version == Version::graded) { // So that one student cannot fill memory or the disk.
        command.words.insert(command.words.begin(), {"prlimit", "--data=3221225472",
                                                     "--fsize=1073741824", "--core=0", "--"});
    }
    command.working_directory = judging.working_directory;
    return command;
}

Result run_check(const Program& program, const Built& built, const process::Command& command,
                 process::Waiting* waiting) {
    if (built.errors) {
        return verdict_on(program, Status::failed, "it does not build", *built.errors);
    }
    if (built.check_errors) {
        return verdict_on(program, Status::broken, "its check does not build", *built.check_errors);
    }
    const auto outcome =
        waiting != nullptr ? waiting->go(command.cancellation) : process::capture(command);
    if (outcome.ending != process::Ending::exited || outcome.out.empty()) {
        return verdict_on(program, Status::broken, "the check itself broke",
                          process::shell_text(command.words) + '\n' + outcome.err);
    }
    fmt::print(stderr, "{}", outcome.err);
    return {program.name(), program.selection.chapter->full_name(), outcome.code, outcome.out};
}

std::vector<Built> build_with_checks(const std::vector<Program>& programs) {
    std::vector<std::string> checks;
    checks.reserve(programs.size());
    for (const Program& program : programs) {
        checks.push_back(program.check());
    }
    if (!checks.empty() && !fs::exists(fs::path{toolchain::build_dir} / "tests/libjudge.a")) {
        fmt::print(stderr, "Building the judge and the inspector, which is slow this once…\n");
    }
    return build(programs, checks);
}

struct Cued {
    std::unique_ptr<process::Waiting> check;
    Built built;
};

// Returns after the cue. The check that waited is of use only if the shader is all that is new.
Cued wait_for_the_save(const Program& program, const Judging& judging) {
    const ShaderBuild shader{program};
    process::Command command = check_command_for(program, judging, toolchain::cores());
    command.words.emplace_back("--on-cue");
    auto check = std::make_unique<process::Waiting>(command);
    if (!process::await_cue()) {
        throw SetupError{"the save that this check waited for did not come."};
    }
    const auto built = shader.run();
    return built ? Cued{std::move(check), *built} : Cued{};
}

} // namespace

bool can_wait_for_a_save(const Program& program) {
    return is_only_a_shader(program) && toolchain::has_lavapipe();
}

unsigned new_seed() {
    return std::random_device{}() % 100'000;
}

std::vector<Result> judge(const std::vector<Program>& programs, const Judging& judging,
                          const std::function<void(const Program&, const Result&)>& on_result) {
    const Cued cued = judging.is_on_cue ? wait_for_the_save(programs.at(0), judging) : Cued{};
    std::vector<std::optional<std::string>> lacks;
    std::vector<Program> buildable;
    for (const Program& program : programs) {
        if (!lacks.emplace_back(provide_packages(*program.selection.chapter))) {
            buildable.push_back(program);
        }
    }
    const std::vector<Built> built =
        cued.check ? std::vector{cued.built} : build_with_checks(buildable);

    // The cores go to many checks, or else to the runs of one. A real GPU takes one at a time.
    const bool is_on_hardware = !judging.device.empty() || !toolchain::has_lavapipe();
    const unsigned cores = toolchain::cores();
    const unsigned at_once =
        is_on_hardware ? 1 : std::clamp(static_cast<unsigned>(buildable.size()), 1U, cores);
    process::Crew crew{at_once};
    std::vector<std::future<Result>> pending;
    for (std::size_t i = 0; i < buildable.size(); ++i) {
        pending.push_back(crew.add<Result>([&, i](const std::stop_token& cancellation) {
            auto command = check_command_for(buildable[i], judging, cores / at_once);
            command.cancellation = cancellation;
            Result result = run_check(buildable[i], built[i], command, cued.check.get());
            result.fingerprint = built[i].fingerprint;
            return result;
        }));
    }

    std::vector<Result> results;
    Meter meter;
    for (auto next = pending.begin(); const Program& program : programs) {
        if (const auto& lack = lacks[results.size()]) {
            results.push_back(verdict_on(
                program, Status::skipped, "not checked",
                fmt::format("It cannot be built: {}\n{}", *lack, toolchain::see_the_doctor)));
            results.back().fingerprint = program.fingerprint();
        } else {
            meter.show(fmt::format("Checking {} of {}…", results.size() + 1, programs.size()));
            results.push_back((next++)->get());
        }
        if (on_result) {
            meter.clear();
            on_result(program, results.back());
        }
    }
    return results;
}

} // namespace runner
