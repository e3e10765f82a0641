#include "tools/runner/commands.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>

namespace runner {
namespace {

// Never one that exists, so that no backup replaces another.
fs::path new_backup_folder(const Exercise& exercise) {
    const fs::path parent = in_checkout(".workbook/backups") / exercise.name;
    fs::create_directories(parent);
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> time{};
    std::strftime(time.data(), time.size(), "%Y-%m-%d_%H-%M-%S", std::localtime(&now));
    fs::path folder = parent / time.data();
    for (int copy = 2; !fs::create_directory(folder); ++copy) {
        folder = parent / fmt::format("{}_{}", time.data(), copy);
    }
    return folder;
}

} // namespace

int reset_command(const Course& course, const std::string& name) {
    const Exercise& exercise = select(course, name).only_exercise();
    const fs::path folder = in_checkout("exercises") / exercise.chapter;
    const Lock lock{in_checkout(".workbook/reset.lock")};
    std::vector<std::pair<std::string, std::string>> starters;
    std::vector<std::string> restore{"cp"};
    fs::path backup;
    for (const std::string& file : exercise.file_names()) {
        const std::string starter = starter_of(exercise, file);
        const std::string yours = contents_of(folder / file);
        if (yours == starter) {
            continue;
        }
        if (fs::exists(folder / file)) {
            if (yours.size() != fs::file_size(folder / file)) {
                throw UsageError{fmt::format("cannot read {} to back it up, so nothing was reset.",
                                             shown(folder / file))};
            }
            backup = backup.empty() ? new_backup_folder(exercise) : backup;
            write_whole(backup / file, yours);
            restore.push_back(shown(backup / file));
        }
        starters.emplace_back(file, starter);
    }
    // Only now, with every backup on the disk.
    for (const auto& [file, starter] : starters) {
        write_whole(folder / file, starter);
        fmt::print("{} is the starter again.\n", shown(folder / file));
    }
    if (starters.empty()) {
        fmt::print("{} is already as it started.\n", exercise.name);
    } else if (!backup.empty()) {
        restore.push_back(shown(folder));
        fmt::print("Your version is kept in {}. To have it back:\n\n  {}\n", shown(backup),
                   process::shell_text(restore));
    }
    return toolchain::passed;
}

} // namespace runner
