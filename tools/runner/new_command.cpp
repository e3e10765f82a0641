#include "tools/runner/commands.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

namespace runner {
namespace {

// The text under "Your own version" on the chapter's page, so that the two cannot differ.
std::string contract_as_comment(const Chapter& chapter) {
    const auto page = in_checkout("book") / (chapter.full_name() + ".md");
    std::string comment;
    bool is_inside = false;
    for (const std::string& line : lines_of(plain_text(contents_of(page)))) {
        if (line.starts_with("## ")) {
            is_inside = line == "## Your own version";
        } else if (is_inside) {
            comment += line.empty() ? "//\n" : "// " + line + '\n';
        }
    }
    comment = replaced(replaced(comment, "\\ref checks", "book/checks.md"), "\\ref ch", "chapter ");
    return replaced(replaced(comment, "--program PATH", "--mine"), "%%", "%");
}

std::string filled_in(const std::string& file, const Chapter& chapter) {
    const std::string name =
        file == "main.cpp" && chapter.needs == "drawing" ? "drawing.cpp" : file;
    const std::string text = contents_of(in_checkout("tools/runner/templates") / (name + ".in"));
    return replaced(
        replaced(replaced(plain_text(text), "@ID@", chapter.id), "@TITLE@", chapter.title),
        "@CONTRACT@\n", contract_as_comment(chapter));
}

} // namespace

int new_command(const Course& course, const std::string& name) {
    const Selection selection = select(course, name);
    const Chapter& chapter = *selection.chapter;
    if (selection.exercise != nullptr) {
        throw UsageError{fmt::format("{} is an exercise. For its chapter: ./workbook new {}",
                                     selection.name(), chapter.id)};
    }
    const fs::path folder = mine_folder(chapter);
    if (fs::exists(folder) && !fs::is_empty(folder)) {
        throw UsageError{fmt::format("{} already holds your work, and was left alone. To start "
                                     "again, move it somewhere else first.",
                                     shown(folder))};
    }
    std::vector<std::string> files{"main.cpp"};
    if (fs::exists(in_checkout("shaders") / chapter.full_name())) {
        files.emplace_back("kernel.comp");
    }
    for (const std::string& file : files) {
        write_whole(folder / file, filled_in(file, chapter));
        fmt::print("Made {}\n", shown(folder / file));
    }
    fmt::print("\nmain.cpp opens with what it must do. Every source and shader in that folder is "
               "built.\n\n"
               "  Try it:   ./workbook run {0} --mine\n"
               "  Check it: ./workbook check {0} --mine, or on every save, ./workbook watch {0} "
               "--mine\n",
               chapter.id);
    return toolchain::passed;
}

} // namespace runner
