#include "tools/runner/program.hpp"

#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace runner {
namespace {

// Editors keep hidden files beside the ones that are open.
void add_sources_in(const fs::path& folder, std::vector<fs::path>& sources) {
    static const std::set<fs::path> extensions{".cpp",  ".c",    ".hpp", ".h",
                                               ".comp", ".vert", ".frag"};
    std::error_code none;
    for (const fs::path& file :
         std::set<fs::path>(fs::recursive_directory_iterator{folder, none}, {})) {
        if (extensions.contains(file.extension()) && !file.filename().string().starts_with('.')) {
            sources.push_back(file);
        }
    }
}

Program program_of_chapter(const Selection& selection, Version version) {
    Program program{selection, version,
                    (version == Version::mine ? "mine" : "ch") + selection.name(),
                    chapter_sources(*selection.chapter, version)};
    if (version == Version::mine && std::ranges::none_of(program.sources, [](const fs::path& file) {
            return file.extension() == ".cpp" || file.extension() == ".c";
        })) {
        throw UsageError{fmt::format("there is no program in {}. To start one: ./workbook new {}",
                                     shown(mine_folder(*selection.chapter)),
                                     selection.chapter->id)};
    }
    return program;
}

} // namespace

std::string Program::check() const {
    const bool is_added = selection.exercise != nullptr && selection.exercise->is_added;
    return "check" + (is_added ? name() : selection.chapter->id);
}

std::string Program::fingerprint() const {
    return fingerprint_of_files(sources);
}

std::vector<fs::path> with_own_headers(std::vector<fs::path> sources) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const std::string text = contents_of(sources[i], largest_source);
        for (auto at = text.find("include"); at != std::string::npos;
             at = text.find("include", at + 1)) {
            const auto start = text.find_first_not_of(" \t", at + 7) + 1;
            if (start == 0 || text[start - 1] != '"') {
                continue;
            }
            const fs::path name = text.substr(start, text.find_first_of("\"\n", start) - start);
            const fs::path header = (sources[i].parent_path() / name).lexically_normal();
            if (std::error_code absent;
                fs::is_regular_file(header, absent) && std::ranges::count(sources, header) == 0) {
                sources.push_back(header);
            }
        }
    }
    return sources;
}

std::string fingerprint_of_files(const std::vector<fs::path>& sources) {
    std::string bytes;
    for (const fs::path& source : sources) {
        bytes += contents_of(source, largest_source + 1);
    }
    return fingerprint_of(bytes);
}

Program program_for(const Selection& selection, Version version) {
    if (version == Version::chapter || version == Version::mine) {
        if (selection.exercise != nullptr) {
            throw UsageError{fmt::format("{} is an exercise. Name a chapter, such as {}.",
                                         selection.name(), selection.chapter->id)};
        }
        return program_of_chapter(selection, version);
    }
    const Exercise& exercise = selection.only_exercise();
    Program program{selection, version, "ex" + exercise.name};
    fs::path folder = in_checkout("exercises") / exercise.chapter;
    if (version == Version::solution) {
        exercise.require_solution();
        program.target = "solution" + exercise.name;
        folder = exercise.folder;
    } else if (version == Version::graded) {
        program.target = "graded" + exercise.name;
        folder = graded_folder() / exercise.chapter;
    }
    for (const std::string& name : exercise.file_names()) {
        program.sources.push_back(folder / name);
    }
    if (version == Version::student) {
        program.sources = with_own_headers(program.sources);
    }
    return program;
}

std::vector<fs::path> chapter_sources(const Chapter& chapter, Version version) {
    std::vector<fs::path> sources;
    if (version == Version::mine) {
        add_sources_in(mine_folder(chapter), sources);
    } else {
        add_sources_in(in_checkout("chapters") / chapter.full_name(), sources);
        add_sources_in(in_checkout("shaders") / chapter.full_name(), sources);
    }
    return sources;
}

fs::path mine_folder(const Chapter& chapter) {
    return in_checkout("mine") / chapter.full_name();
}

fs::path graded_folder() {
    return fs::path{toolchain::build_dir} / "graded" / "exercises";
}

std::optional<std::string> unfit_source(const Program& program) {
    for (const fs::path& source : program.sources) {
        std::error_code absent;
        const auto size = fs::file_size(source, absent);
        const std::string start = contents_of(source, 2);
        std::string why;
        if (absent && program.version == Version::student) {
            why = "there is no such file. To start again: ./workbook reset " + program.name();
        } else if (absent) {
            why = "there is no such file.";
        } else if (size > largest_source) {
            why = "it is larger than 1 MiB. Was something else saved over it?";
        } else if (start == "\xFF\xFE" || start == "\xFE\xFF") {
            why = "it is saved as UTF-16, which compilers do not read. Save it as UTF-8.";
        }
        if (!why.empty()) {
            return fmt::format("{}:1: error: {}\n", shown(source), why);
        }
    }
    return std::nullopt;
}

} // namespace runner
