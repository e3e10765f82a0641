#include "tests/unit/support.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace support {

Folder::Folder()
    : path{fs::temp_directory_path() /
           ("workbook 연습 " + std::to_string(std::random_device{}()))} {
    fs::create_directories(path);
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

std::string Folder::write(const fs::path& name, std::string_view contents) const {
    fs::create_directories((path / name).parent_path());
    std::ofstream{path / name, std::ios::binary} << contents;
    return (path / name).string();
}

std::string read(const fs::path& path) {
    return (std::ostringstream{} << std::ifstream{path, std::ios::binary}.rdbuf()).str();
}

process::Outcome run(std::vector<std::string> words, const process::Environment& changes) {
    process::Command command{.words = std::move(words), .time_limit = std::chrono::minutes{3}};
    // On a desktop, a chapter that draws would open a window and wait for it to be closed.
    std::erase_if(command.environment,
                  [](const auto& each) { return each.first.ends_with("DISPLAY"); });
    toolchain::use_own_vulkan(command.environment);
    if (toolchain::has_lavapipe()) {
        toolchain::use_drivers(command.environment, toolchain::lavapipe_manifest);
    }
    for (const auto& [name, value] : changes) {
        command.environment[name] = value;
    }
    return process::capture(command);
}

process::Environment this_display() {
    auto environment = process::current_environment();
    return {{"DISPLAY", environment["DISPLAY"]}, {"XAUTHORITY", environment["XAUTHORITY"]}};
}

const runner::Course& course() {
    static const runner::Course course = runner::load_course(toolchain::source_dir);
    return course;
}

std::string chapter_program(const std::string& chapter) {
    return toolchain::program_of("ch" + chapter).string();
}

bool is_built(const std::string& chapter) {
    return fs::exists(chapter_program(chapter));
}

} // namespace support
