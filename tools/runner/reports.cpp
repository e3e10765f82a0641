#include "tools/runner/reports.hpp"

#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace runner {
namespace {

// A verdict quotes the student's output, which may be any bytes at all.
std::string escaped(const std::string& bytes) {
    std::string text;
    for (const char letter : harmless(bytes)) {
        if (std::string_view{"<>&\"'"}.find(letter) != std::string_view::npos) {
            text += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            text += letter;
        }
    }
    return text;
}

// A spreadsheet would take a cell that starts with one of these for a formula, even in quotes.
std::string cell(const std::string& bytes) {
    const std::string text = harmless(bytes);
    const bool is_formula = text.find_first_of("=+-@") == text.find_first_not_of(" \t\n");
    return fmt::format("\"{}{}\"", is_formula && !text.empty() ? "'" : "",
                       replaced(text, "\"", "\"\""));
}

const char* word_for(int status) {
    switch (status) {
    case toolchain::passed:
        return "passed";
    case toolchain::failed:
        return "failed";
    case toolchain::skipped:
        return "skipped";
    default:
        return "error";
    }
}

const char* element_for(int status) {
    return status == toolchain::failed ? "failure" : word_for(status);
}

} // namespace

std::string junit_report(const std::vector<Result>& results, unsigned seed) {
    const auto count = [&](int status) {
        return std::ranges::count(results, status, &Result::status);
    };
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuite name=\"workbook\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
        "  <properties><property name=\"seed\" value=\"{}\"/></properties>\n",
        results.size(), count(toolchain::failed), count(toolchain::broken),
        count(toolchain::skipped), seed);
    for (const Result& result : results) {
        xml += fmt::format(R"(  <testcase classname="{}" name="{}">)", result.chapter, result.name);
        if (result.status != toolchain::passed) {
            xml += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", element_for(result.status),
                               escaped(result.text.substr(0, result.text.find('\n'))),
                               escaped(result.text));
        }
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n";
}

std::string reason_for(const Result& result) {
    constexpr std::size_t longest = 600;
    std::string text = result.text.substr(0, result.text.find("\n  Repeat: "));
    text.erase(0, text.find(": ") + 2);
    if (const auto headline_end = text.find("\n\n"); headline_end != std::string::npos) {
        text.insert(headline_end, ".");
    }
    std::istringstream words{text};
    std::string line;
    for (std::string word; words >> word;) {
        if (line.size() + word.size() > longest) {
            return harmless(line + " …");
        }
        line += (line.empty() ? "" : " ") + word;
    }
    return harmless(line);
}

std::string csv_report(const std::vector<Marks>& all, const std::string& version, unsigned seed) {
    // Without the byte-order mark, Excel garbles every name that is not ASCII.
    std::string csv = "\xEF\xBB\xBF"
                      "student,exercise,result,reason,version,seed\r\n";
    for (const auto& [student, results] : all) {
        for (const Result& result : results) {
            csv += fmt::format(
                "{},{},{},{},{},{}\r\n", cell(student), result.name, word_for(result.status),
                result.status == toolchain::passed ? "" : cell(reason_for(result)), version, seed);
        }
    }
    return csv;
}

ReportFile::ReportFile(const fs::path& path) : path_{path} {
    // Tab completion makes `check --junit exercises/…` an easy slip.
    static const std::set<fs::path> source_extensions{".c", ".h", ".cpp", ".hpp", ".md"};
    if (source_extensions.contains(path.extension()) || is_a_shader(path)) {
        throw UsageError{path.string() +
                         " is the name of a source file, which the report would "
                         "replace. Name another, such as report.xml or grades.csv."};
    }
    const bool exists = fs::exists(path);
    if (!std::ofstream{path, std::ios::app}) {
        throw UsageError{"cannot write " + path.string() + ". Does its folder exist?"};
    }
    if (!exists) {
        fs::remove(path);
    }
}

void ReportFile::write(std::string_view report) const {
    if (fs::is_regular_file(fs::symlink_status(path_)) || !fs::exists(path_)) {
        write_whole(fs::absolute(path_), report);
    } else if (!(std::ofstream{path_, std::ios::binary} << report << std::flush)) { // /dev/stdout
        throw UsageError{"cannot write " + path_.string() + ". Is the disk full?"};
    }
}

} // namespace runner
