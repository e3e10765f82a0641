#include "tools/runner/shader_build.hpp"

#include "tools/runner/freshness.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <algorithm>
#include <future>

namespace runner {
namespace {

process::Outcome ask_ninja(const std::vector<std::string>& arguments) {
    process::Command command{{toolchain::ninja}};
    command.words.insert(command.words.end(), arguments.begin(), arguments.end());
    command.working_directory = toolchain::build_dir;
    command.environment["NINJA_STATUS"] = "";
    return process::capture(command);
}

fs::file_time_type time_of_the_last_build() {
    std::error_code absent;
    return fs::last_write_time(fs::path{toolchain::build_dir} / ".ninja_log", absent);
}

} // namespace

ShaderBuild::ShaderBuild(const Program& program)
    : program_{program}, shader_{program.selection.exercise->file}, last_built_{
                                                                        time_of_the_last_build()} {
    const fs::path output = Freshness{program}.output_of(shader_);
    const std::string target = output.lexically_relative(toolchain::build_dir).generic_string();
    command_ = ask_ninja({"-t", "commands", "-s", target}).out;
}

std::optional<Built> ShaderBuild::run() const {
    const Lock lock = lock_the_build();
    Built built{.fingerprint = program_.fingerprint()};
    if (command_.empty() || time_of_the_last_build() != last_built_ || unfit_source(program_)) {
        return std::nullopt;
    }
    const Freshness record{program_};
    record.discard_stale_outputs();
    auto is_all = std::async(std::launch::async, [this] { return is_the_rest_up_to_date(); });
    const bool has_compiled = process::capture({{"sh", "-c", command_}}).succeeded();
    if (!is_all.get() || !has_compiled || built.fingerprint != program_.fingerprint()) {
        return std::nullopt;
    }
    record.note_what_was_built();
    return built;
}

// A dry run of build.ninja itself would stop at looking for new files, so that is done first.
bool ShaderBuild::is_the_rest_up_to_date() const {
    if (ask_ninja({"build.ninja"}).out.find("Re-running CMake") != std::string::npos) {
        return false;
    }
    const auto plan = ask_ninja({"-n", "-f", "dry.ninja", program_.check(), program_.target});
    const std::string step = "Compiling " + shader_.filename().string();
    return plan.succeeded() && std::ranges::all_of(lines_of(plan.out), [&](const auto& line) {
               return line == step || line == "ninja: no work to do.";
           });
}

} // namespace runner
