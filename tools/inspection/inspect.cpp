// ./workbook inspect: runs any Vulkan program under validation and the inspector.

#include "tools/inspection/counts.hpp"
#include "tools/inspection/findings.hpp"
#include "tools/inspection/layers.hpp"
#include "tools/inspection/text.hpp"
#include "tools/inspector/report.hpp"
#include "tools/inspector/switches.hpp"
#include "tools/platform/platform.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <fstream>

namespace {

using namespace inspection;
using process::Ending;
using toolchain::Status;

struct Request : Conditions {
    std::string json;
    std::string picture;
    bool wants_counts = false;
    std::vector<std::string> words;
};

bool is_mistake(const Finding& finding) {
    return !finding.kind->is_unchecked;
}

// What the way that the program ended adds to the layers' findings.
void add_ending(std::vector<Finding>& findings, const process::Outcome& outcome,
                const Layers& layers) {
    const bool is_explained = std::ranges::any_of(findings, is_mistake);
    const auto add = [&](const char* id, std::string message) {
        findings.insert(std::ranges::find_if_not(findings, is_mistake),
                        {kind_named(id), std::move(message)});
    };
    if (outcome.ending == Ending::interrupted) {
        add("not-checked", "The program was interrupted, so the rest of it did not run.");
    } else if (outcome.ending == Ending::signalled) {
        add("crashed", fmt::format("It was ended by signal {} ({}).", outcome.code,
                                   platform::signal_name(outcome.code)));
    } else if (outcome.code == Status::skipped) {
        add("not-checked",
            "The program exited with status 77, which says that it skipped its work.");
    } else if (layers.has_inspector && !contains(outcome.side, inspector::record_mark)) {
        add("no-vulkan", fmt::format("No call of vkCreateInstance succeeded, and the program "
                                     "exited with status {}.",
                                     outcome.code));
    } else if (outcome.code != 0 && !is_explained) {
        add("failed", fmt::format("It exited with status {}.", outcome.code));
    }
    if (!layers.has_inspector) {
        add("not-checked", "The inspector would not load, so only validation watched. Remove the "
                           "build folder and try again.");
    }
}

Status status_of(const std::vector<Finding>& findings) {
    return findings.empty()                            ? Status::passed
           : std::ranges::any_of(findings, is_mistake) ? Status::failed
                                                       : Status::skipped;
}

// One of each kind is explained in full, and its like are listed under it.
std::string as_text(const std::vector<Finding>& findings, const std::string& where) {
    constexpr std::size_t most_alike = 3;
    const auto is_alike = [](const Finding& a, const Finding& b) {
        return a.kind == b.kind && a.rule == b.rule;
    };
    std::string text;
    for (auto first = findings.begin(); first != findings.end(); ++first) {
        const auto is_like_first = [&](const Finding& each) { return is_alike(each, *first); };
        if (std::any_of(findings.begin(), first, is_like_first)) {
            continue;
        }
        Finding all = *first;
        std::size_t count = 1;
        for (auto next = first + 1; next != findings.end(); ++next) {
            if (is_like_first(*next) && ++count <= most_alike) {
                all.message += '\n' + next->message;
            }
        }
        if (count > most_alike) {
            all.message += fmt::format("\n({} more like it.)", count - most_alike);
        }
        text += fmt::format("\n{} {}\n\n{}", is_mistake(all) ? "✗" : "–", all.kind->title,
                            paragraphs(explain(all)));
    }
    const auto mistakes = static_cast<std::size_t>(std::ranges::count_if(findings, is_mistake));
    if (mistakes > 0) {
        return fmt::format("{}\n{} on {}.{}\n", text, counted(mistakes, "finding"), where,
                           mistakes > 1 ? " Fix the first: the rest often follow from it." : "");
    }
    return findings.empty()
               ? fmt::format("\n✓ No findings on {}.\n", where)
               : fmt::format("{}\nPartly checked on {}. That is not a pass.\n", text, where);
}

std::string as_json(const std::vector<Finding>& findings, const std::vector<Json>& counts,
                    const Layers& layers) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        std::string message = finding.kind->title + ": " + explain(finding);
        erase_all(message, " \n");
        list.push_back({{"id", finding.kind->id},
                        {"message", message},
                        {"rule", finding.rule},
                        {"count", finding.count}});
    }
    Json report{
        {"findings", list}, {"status", status_of(findings)}, {"device", layers.device["name"]}};
    if (!counts.empty()) {
        report["dispatches"] = counts;
    }
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void write_file(const std::string& path, const std::string& text) {
    if (!path.empty() && !(std::ofstream{path, std::ios::binary} << text << std::flush)) {
        throw std::runtime_error{"cannot write " + path + ". Does its folder exist?"};
    }
}

Status inspect(const Request& request, Layers& layers) {
    write_file(request.json, ""); // Before the run, and so that no earlier report is left.
    write_file(request.picture, "");
    try {
        layers.prepare(request);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("{}\n{}", error.what(), toolchain::see_the_doctor)};
    }
    process::Command command = layers.command(request.words);
    const auto counts_file = layers.scratch / "counts.jsonl";
    if (request.wants_counts) {
        command.environment[inspector::counts_variable] = counts_file.string();
    }
    if (!request.picture.empty()) {
        command.environment[inspector::picture_variable] =
            std::filesystem::absolute(request.picture).string();
    }
    command.outlives_interruption = true;
    const process::Outcome outcome = process::run_attached(command);
    if (outcome.ending == Ending::not_started) {
        throw std::runtime_error{
            fmt::format("cannot start {}: {}. Give the path of a program that is built and "
                        "executable. One in this folder needs ./ before its name.",
                        excerpt(request.words[0], 200), outcome.err)};
    }
    std::vector<Finding> findings = findings_of(outcome);
    add_ending(findings, outcome, layers);
    const std::string where =
        fmt::format("{}{}", request.is_native ? "" : "the strict device over ",
                    layers.device["name"].get<std::string>());
    const std::vector<Json> counts = take_counts(counts_file);
    fmt::print(stderr, "{}{}", table_of(counts), as_text(findings, where));
    if (!request.picture.empty() && std::filesystem::is_regular_file(request.picture) &&
        std::filesystem::is_empty(request.picture)) {
        std::filesystem::remove(request.picture);
        fmt::print(stderr, "There is no picture, because no dispatch was traced.\n");
    }
    write_file(request.json, as_json(findings, counts, layers));
    return status_of(findings);
}

int run(int argc, char** argv) {
    Request request;
    CLI::App app{"Run any Vulkan program under validation and the inspector", "./workbook inspect"};
    app.failure_message([](const CLI::App* parsed, const CLI::Error& error) {
        return std::string{"error: "} + error.what() + "\n\n" + parsed->help();
    });
    app.add_option("--json", request.json, "Also write the findings to this file")
        ->type_name("FILE");
    app.add_option("--picture", request.picture, "Draw which invocation touched what, as SVG")
        ->type_name("FILE");
    app.add_flag("--counts", request.wants_counts, "Count each dispatch's reads and writes");
    app.add_flag("--native", request.is_native,
                 "Show the program the real device, not the strict one");
    app.add_option("--device", request.device, "Use this device instead of lavapipe");
    app.footer("After the options: -- PROGRAM [ARGS]");
    // The parser would read the program's own words, and split one that is in brackets.
    char** const end = argv + argc;
    char** const divide = std::find(argv, end, std::string_view{"--"});
    request.words.assign(divide == end ? end : divide + 1, end);
    try {
        app.allow_extras()->parse(static_cast<int>(divide - argv), argv);
        if (request.words.empty() || app.remaining_size() > 0) {
            throw CLI::ValidationError{
                "give the options, then --, then the program and its arguments."};
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Status::passed : Status::broken;
    }

    // An installed copy may not write in its own folder.
    Layers layers{.scratch = make_new_folder(std::filesystem::temp_directory_path(), "inspect")};
    const std::unique_ptr<Layers, void (*)(Layers*)> tidy{&layers, [](Layers* used) {
                                                              std::error_code in_use;
                                                              std::filesystem::remove_all(
                                                                  used->scratch, in_use);
                                                          }};
    return inspect(request, layers);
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
