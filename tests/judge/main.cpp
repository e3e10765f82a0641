// checkNN NAME --program PATH: judges one program by one check, and prints the verdict.

#if VKW_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
namespace clara = Catch::Clara;
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
namespace clara = Catch::clara;
#endif

#include "tests/judge/launch.hpp"
#include "tests/judge/text.hpp"
#include "tests/judge/verdict.hpp"

namespace {

using judge::setup;
using judge::verdict;

void judge_program(Catch::Session& session, const judge::Settings& settings,
                   const std::string& name, bool is_wrong_on_purpose) {
    judge::prepare(settings, name);
    const std::string device = setup().device["name"];
    if (!setup().is_lavapipe) {
        if (is_wrong_on_purpose) {
            verdict() = {toolchain::skipped, "not run",
                         "A wrong program is never sent to hardware."};
            return;
        }
        setup().settings.jobs = 1; // Each run pins much of its memory.
        fmt::print(stderr, "Checking on hardware: {}\n", device);
    }
    // Catch2's own report matters only if a check itself breaks.
    const auto report = setup().scratch / "catch.txt";
#if VKW_CATCH_VERSION >= 3
    session.configData().defaultOutputFilename = report.string();
#else
    session.configData().outputFilename = report.string();
#endif
    const bool all_held = session.run() == 0;
    if (verdict().status != toolchain::passed) {
        return;
    }
    if (!all_held || verdict().input.empty()) {
        throw std::runtime_error{"There is no such check, or it broke. See " + report.string()};
    }
    verdict().headline = fmt::format("passed (seed {})", settings.seed);
    if (!setup().has_inspector) {
        verdict() = judge::partly_checked();
    } else if (!setup().not_checked.empty()) {
        verdict() = {toolchain::skipped, "partly checked",
                     setup().not_checked + " Nothing else was wrong, but that is not a pass."};
    }
}

// For the suite: a wrong program must fail, and for the reason that is listed with it.
int compare(const std::string& text, const std::string& reason) {
    std::string unwrapped;
    for (const std::string& word : judge::words_of(text)) {
        unwrapped += word + ' ';
    }
    if (verdict().status == toolchain::failed && judge::contains(unwrapped, reason)) {
        return toolchain::passed;
    }
    fmt::print("\nExpected a failure that says: {}\n", reason);
    return verdict().status == toolchain::skipped ? toolchain::skipped : toolchain::failed;
}

int run(int argc, char** argv) {
    auto session = std::make_unique<Catch::Session>();
    judge::Settings settings;
    std::string reason;
    using clara::Opt;
    session->cli(session->cli() |
                 Opt(settings.program, "path")["--program"]("the program to judge") |
                 Opt(settings.seed, "number")["--seed"]("the seed of its inputs") |
                 Opt(settings.device, "name")["--device"]("instead of lavapipe") |
                 Opt(settings.seconds, "number")["--seconds"]("the time limit of one run") |
                 Opt(settings.jobs, "number")["--jobs"]("how many runs may go on at once") |
                 Opt(settings.is_on_cue)["--on-cue"]("get ready, and wait for a line of input") |
                 Opt(settings.has_our_frame)["--our-frame"]("its C++ is the solution's") |
                 Opt(settings.validation_dir, "path")["--validation-dir"]("the layer's folder") |
                 Opt(settings.inspector_dir, "path")["--inspector-dir"]("the inspector's folder") |
                 Opt(reason, "text")["--expect-failure"]("succeed if the verdict says this"));
    if (session->applyCommandLine(argc, argv) != 0 || settings.program.empty() ||
        session->configData().testsOrTags.size() != 1) {
        fmt::print(stderr, "usage: {} NAME --program PATH\n", argv[0]);
        return toolchain::broken;
    }
    const std::string name = session->configData().testsOrTags.front();
    settings.program = std::filesystem::absolute(settings.program).lexically_normal().string();

    bool keep_scratch = false;
    try {
        judge_program(*session, settings, name, !reason.empty());
        keep_scratch = verdict().status == toolchain::failed && reason.empty();
    } catch (const std::exception& error) {
        verdict() = {toolchain::broken, "cannot judge", error.what()};
        keep_scratch = std::filesystem::exists(setup().scratch / "catch.txt");
    }
    judge::abandon_early_starts();
    session.reset(); // It holds its report open, and Windows removes no open file.
    if (std::error_code in_use; !setup().scratch.empty()) {
        std::filesystem::remove_all(keep_scratch ? judge::shader_caches() : setup().scratch,
                                    in_use);
    }
    const std::string text = describe(verdict(), name);
    fmt::print("{}", text);
    return reason.empty() ? verdict().status : compare(text, reason);
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return toolchain::broken;
    }
}
