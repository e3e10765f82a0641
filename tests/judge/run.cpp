#include "tests/judge/run.hpp"

#include "tests/judge/text.hpp"
#include "tests/judge/verdict.hpp"
#include "tools/inspection/counts.hpp"
#include "tools/inspector/switches.hpp"
#include "tools/platform/platform.hpp"

#include <fstream>
#include <utility>

namespace judge {
namespace {

namespace fs = std::filesystem;
using process::Ending;

Input on_the_real_device(Input input) {
    input.environment[inspector::native_variable] = "1";
    input.description += ", on the real device in place of the strict one";
    return input;
}

// The same run without the judge, and under the layers only if they had something to say.
std::string repeat_command(const Input& input, const Launch& done, bool is_inspected) {
    std::vector<std::string> words = done.words;
    process::Environment variables = input.environment;
    std::erase_if(variables,
                  [](const auto& each) { return each.first.starts_with("VKW_INSPECTOR"); });
    if (!is_inspected && !std::string_view{toolchain::loader_dir}.empty()) {
        toolchain::use_own_vulkan(variables);
    }
    if (!is_inspected && setup().settings.device.empty() && toolchain::has_lavapipe() &&
        !variables.contains("VK_DRIVER_FILES")) {
        toolchain::use_drivers(variables, toolchain::lavapipe_manifest);
    }

    std::string command;
    for (const auto& [name, value] : variables) {
        command += fmt::format("{}={} ", name, process::shell_text({value}));
    }
    if (is_inspected) {
        std::vector<std::string> inspect{
            toolchain::typed_path(fs::path{toolchain::source_dir} / "workbook"), "inspect"};
        if (!setup().settings.device.empty()) {
            inspect.insert(inspect.end(), {"--device", setup().settings.device});
        }
        if (input.environment.contains(inspector::native_variable)) {
            inspect.emplace_back("--native");
        }
        if (input.is_counted) {
            inspect.emplace_back("--counts");
        }
        command += process::shell_text(inspect) + " -- ";
    }
    for (std::size_t i = 0; i < input.arguments.size(); ++i) {
        if (input.files.contains(input.arguments[i])) {
            words[i + 1] = toolchain::typed_path(words[i + 1]);
        }
    }
    constexpr std::size_t most_words = 24;
    if (words.size() <= most_words) {
        return command + process::shell_text(words);
    }
    const fs::path list = done.folder / "arguments.txt";
    std::ofstream{list} << process::shell_text({words.begin() + 1, words.end()}) << '\n';
    return fmt::format("{}{} $(cat {})", command, process::shell_text({words[0]}),
                       process::shell_text({toolchain::typed_path(list)}));
}

void require_none(const std::vector<Finding>& findings) {
    if (!findings.empty()) {
        fail(findings[0].kind->title, "{}", describe(findings));
    }
}

// Takes out what is no mistake. The check goes on, but can no longer end in a pass.
void set_aside_unchecked(std::vector<Finding>& findings) {
    std::erase_if(findings, [](const Finding& finding) {
        if (finding.kind->id == "not-checked") {
            setup().not_checked = finding.message;
        }
        return finding.kind->id == "not-checked";
    });
}

} // namespace

std::string describe(const std::vector<Finding>& findings) {
    const std::string others =
        fmt::format("\n({} after it. Fix the first: the rest often follow from it.)",
                    counted(findings.size() - 1, "more finding"));
    return explain(findings.front()) + (findings.size() > 1 ? others : "");
}

Input arguments(std::vector<std::string> words) {
    return {.description = words.empty() ? "no arguments" : excerpt(process::shell_text(words)),
            .arguments = std::move(words)};
}

const std::vector<Json>& Run::calls() const {
    if (!setup().has_inspector) {
        conclude(partly_checked());
    }
    return log;
}

std::vector<Json> Run::calls(std::string_view name) const {
    std::vector<Json> found;
    std::ranges::copy_if(calls(), std::back_inserter(found),
                         [&](const Json& call) { return call["call"] == name; });
    return found;
}

Json Run::only_call(std::string_view name) const {
    const auto found = calls(name);
    require(!found.empty(), fmt::format("{} was never called", name),
            "Printing the right words is not enough: the check reads the Vulkan calls that the "
            "program makes.");
    require(found.size() == 1, fmt::format("{} was called {} times", name, found.size()),
            "The task asks for one.");
    return found.front();
}

std::vector<std::string> Run::lines(std::string_view label) const {
    std::vector<std::string> found;
    for (const std::string& text : split(outcome.out, "\r\n")) {
        const auto start = text.find_first_not_of(" \t");
        if (start != std::string::npos && text.compare(start, label.size(), label) == 0) {
            found.push_back(text.substr(start + label.size()));
        }
    }
    return found;
}

std::string Run::line(std::string_view label) const {
    const auto found = lines(label);
    if (found.empty()) {
        fail(fmt::format("no line starts with \"{}\"", label),
             "The check reads that line of standard output. The program printed:{}",
             quotation(outcome.out));
    }
    require(found.size() == 1, fmt::format("{} lines start with \"{}\"", found.size(), label),
            "The check cannot tell which is the answer. Print one.");
    return found.front();
}

Run run_unjudged(const Input& input) {
    Launch done = launch(input);
    auto& [outcome, calls] = done.trace;
    if (outcome.ending == Ending::not_started) {
        conclude({toolchain::broken, "cannot start the program",
                  fmt::format(
                      "{}: {}. Give the path of a program that is built and executable. If it is a "
                      "script, its #! line must name a program that exists, and not end in CRLF.",
                      done.words[0], outcome.err)});
    }
    auto findings = findings_of(outcome);
    set_aside_unchecked(findings);
    verdict().input = fmt::format("{} (seed {})", input.description, setup().settings.seed);
    verdict().repeat = repeat_command(
        input, done, !findings.empty() || input.is_counted || input.needs_the_inspector);
    const bool is_about_a_shader = findings.empty() || findings[0].kind->is_drawn;
    verdict().picture = is_about_a_shader && fs::exists(done.picture())
                            ? toolchain::typed_path(done.picture())
                            : "";
    return {std::move(outcome), std::move(findings), std::move(calls), take_counts(done.counts()),
            done.folder};
}

void require_ordinary_ending(const Run& run) {
    const process::Outcome& outcome = run.outcome;
    // A finding is usually the cause of a bad ending, so the verdict gives both.
    const std::string cause =
        run.findings.empty() ? ""
                             : fmt::format("\n \nBefore that, {}. {}", run.findings[0].kind->title,
                                           describe(run.findings));
    if (outcome.ending == Ending::timed_out) {
        fail(fmt::format("still running after {} s", setup().settings.seconds),
             "The program was stopped. Look for a loop that never ends, a wait for a fence that "
             "was never submitted, or a shader that never finishes.{}",
             cause);
    }
    if (outcome.ending == Ending::flooded) {
        fail("the program flooded its output",
             "It was stopped after printing 16 MiB. Look for printing inside a loop that never "
             "ends.{}",
             cause);
    }
    if (outcome.ending == Ending::signalled) {
        fail(fmt::format("the program crashed ({})", platform::signal_name(outcome.code)),
             "To see where, run the command below with `gdb --args` before the program's path.{}{}",
             outcome.err.empty() || !cause.empty() ? "" : " It last said:" + quotation(outcome.err),
             cause);
    }
}

void require_exit_status_0(const Run& run) {
    const process::Outcome& outcome = run.outcome;
    if (outcome.code != 0) {
        require_none(run.findings);
        fail(fmt::format("the program exited with status {}", outcome.code), "It last said:{}",
             quotation(outcome.err.empty() ? outcome.out : outcome.err));
    }
}

void require_success(const Run& run) {
    std::vector<Finding> from_the_inspector = run.findings;
    std::erase_if(from_the_inspector, [](const Finding& each) { return !each.rule.empty(); });
    require_none(from_the_inspector);
    require_exit_status_0(run);
    require(!setup().has_inspector || !run.calls("vkCreateInstance").empty(),
            "the program never reached Vulkan",
            "It did not call vkCreateInstance, or it hid that call from the layers. Printing the "
            "right words is not enough.");
}

namespace {

Run run_once(const Input& input, const IsRight& is_right) {
    Run result = run_unjudged(input);
    require_ordinary_ending(result);
    if (!result.findings.empty() && !result.findings[0].kind->spares_results && is_right &&
        is_right(result)) {
        fail("right answer, but only by luck: " + result.findings[0].kind->title, "{}",
             describe(result.findings));
    }
    require_none(result.findings);
    require_success(result);
    return result;
}

} // namespace

void prepare_run(const Input& input) {
    start_early(input);
    if (!std::exchange(setup().has_prepared_a_run, true)) {
        start_early(on_the_real_device(input));
    }
}

Run run(const Input& input, const IsRight& is_right) {
    prepare_run(input);
    Run result = run_once(input, is_right);
    // One device alone would pass a program that has its family or its memory type written in.
    if (!std::exchange(setup().has_run_natively, true)) {
        const Verdict so_far = verdict();
        run_once(on_the_real_device(input), {});
        verdict() = so_far;
    }
    return result;
}

Run run_refused(const Input& input) {
    Run result = run_unjudged(input);
    require_ordinary_ending(result);
    require_none(result.findings);
    require(result.outcome.code != 0, "bad input was accepted",
            "The program exited with status 0. It should say what is wrong, and exit with another "
            "status.");
    require(!words_of(result.outcome.err + result.outcome.out).empty(), "bad input got no message",
            "The program gave up without saying why.");
    return result;
}

} // namespace judge
