#include "tools/runner/build.hpp"

#include "tools/runner/diagnostics.hpp"
#include "tools/runner/freshness.hpp"
#include "tools/runner/terminal.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace runner {
namespace {

constexpr std::string_view status_mark = "ninja: step ";

// One command that failed.
struct Failure {
    std::string outputs;
    std::string messages;

    [[nodiscard]] bool belongs_to(const std::string& target) const {
        return outputs.find("/" + target + ".dir/") != std::string::npos ||
               outputs.find("bin/" + target + "/") != std::string::npos ||
               outputs.find("bin/" + target + " ") != std::string::npos;
    }
};

std::vector<Failure> failures_in(const std::string& output) {
    std::vector<Failure> failures;
    const auto lines = lines_of(output);
    bool is_in_a_failure = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].starts_with("FAILED: ") && i > 0 && lines[i - 1].starts_with(status_mark)) {
            failures.push_back({lines[i++] + ' '}); // The next line is the command.
            is_in_a_failure = true;
        } else if (lines[i].starts_with("ninja: ")) {
            is_in_a_failure = false;
        } else if (is_in_a_failure) {
            failures.back().messages += lines[i] + '\n';
        }
    }
    return failures;
}

// Ninja itself, and not `cmake --build`, which would not wait for it to stop the compilers.
std::vector<Failure> run_ninja(const std::vector<std::string>& targets) {
    process::Command command{{toolchain::ninja, "-C", toolchain::build_dir, "-k", "0"}};
    command.words.insert(command.words.end(), targets.begin(), targets.end());
    command.environment["NINJA_STATUS"] = fmt::format("{}%f of %t|", status_mark);
    command.environment["LC_ALL"] = "C"; // The messages are read, so they must not be translated.
    command.environment.erase("CLICOLOR_FORCE");
    Meter meter;
    command.on_line = [&](std::string_view line) {
        if (line.starts_with(status_mark)) {
            line.remove_prefix(status_mark.size());
            meter.show(fmt::format("Building {}…", line.substr(0, line.find('|'))));
        }
    };
    const auto outcome = process::capture(command);
    auto failures = failures_in(outcome.out);
    if (!outcome.succeeded() &&
        (failures.empty() || outcome.err.find("ninja: error") != std::string::npos)) {
        failures.push_back({.messages = outcome.err.empty() ? outcome.out : outcome.err});
    }
    return failures;
}

std::optional<std::string> errors_of(const std::string& target,
                                     const std::vector<Failure>& failures,
                                     const std::vector<fs::path>& sources) {
    std::optional<std::string> errors;
    for (const Failure& failure : failures) {
        if (failure.belongs_to(target)) {
            errors = errors.value_or("") + first_errors(failure.messages, sources);
        }
    }
    return errors;
}

bool has_own_check(const Program& program) {
    return program.selection.exercise != nullptr && program.selection.exercise->is_added;
}

void require_tools_built(const std::vector<Failure>& failures,
                         const std::vector<Program>& programs) {
    for (const Failure& failure : failures) {
        if (std::ranges::none_of(programs, [&](const Program& program) {
                return failure.belongs_to(program.target) ||
                       (has_own_check(program) && failure.belongs_to(program.check()));
            })) {
            throw SetupError{"the workbook's own code does not build. Undo any change to it, or "
                             "remove the build folder.\n" +
                             first_errors(failure.messages, {})};
        }
    }
}

} // namespace

Lock lock_the_build() {
    return Lock{in_checkout(".workbook/build.lock"),
                "Waiting for another ./workbook command to finish building…"};
}

std::vector<Built> build(const std::vector<Program>& programs,
                         const std::vector<std::string>& tools) {
    const Lock lock = lock_the_build();
    std::vector<Built> results;
    std::vector<Freshness> records;
    std::vector<std::string> targets = tools;
    for (const Program& program : programs) {
        results.push_back({.errors = unfit_source(program), .fingerprint = program.fingerprint()});
        if (!results.back().errors && !program.target.empty()) {
            targets.push_back(program.target);
            records.emplace_back(program).discard_stale_outputs();
        }
    }
    const auto failures = targets.empty() ? std::vector<Failure>{} : run_ninja(targets);
    for (const Freshness& record : records) {
        record.note_what_was_built();
    }
    require_tools_built(failures, programs);
    for (std::size_t i = 0; const Program& program : programs) {
        Built& built = results[i++];
        if (!built.errors) {
            built.errors = errors_of(program.target, failures, program.sources);
        }
        if (has_own_check(program)) {
            built.check_errors = errors_of(program.check(), failures,
                                           {program.selection.exercise->folder / "check.cpp"});
        }
        if (built.fingerprint != program.fingerprint()) {
            built.fingerprint.clear();
        }
    }
    return results;
}

} // namespace runner
