#include "tools/runner/build.hpp"

#include "tools/runner/course.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

namespace runner {

std::string compiler_messages(const std::string& output, const std::string& root) {
    constexpr int most_lines = 24;
    std::istringstream stream{output};
    std::string text;
    int lines = 0;
    bool is_command = false;
    for (std::string line; std::getline(stream, line);) {
        const bool follows_failure = std::exchange(is_command, line.starts_with("FAILED: "));
        const bool is_chatter = line.empty() || line.starts_with('[') ||
                                line.starts_with("ninja: ") || line.starts_with("-- ") ||
                                line.starts_with("CMake Error at ") ||
                                line == "  The shader does not compile.";
        if (follows_failure || is_command || is_chatter || ++lines > most_lines) {
            continue;
        }
        for (auto at = line.find(root + '/'); at != std::string::npos;
             at = line.find(root + '/', at)) {
            line.erase(at, root.size() + 1);
        }
        text += line + '\n';
    }
    if (lines > most_lines) {
        text += fmt::format("({} more lines. Fix the first error first.)\n", lines - most_lines);
    }
    return text.empty() ? output : text;
}

std::optional<std::string> build(const std::vector<std::string>& targets) {
    process::Command command{{toolchain::cmake, "--build", toolchain::build_dir, "--target"}};
    command.words.insert(command.words.end(), targets.begin(), targets.end());
    command.environment.erase("NINJA_STATUS");
    const auto outcome = process::capture(command);
    if (outcome.succeeded()) {
        return std::nullopt;
    }
    return compiler_messages(outcome.out + outcome.err, toolchain::source_dir);
}

void build_tools(const std::vector<std::string>& targets) {
    if (const auto errors = build(targets)) {
        throw UsageError{"the workbook's own code does not build. If you changed it, git status "
                         "shows where.\n" +
                         *errors};
    }
}

} // namespace runner
