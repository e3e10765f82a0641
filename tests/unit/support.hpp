// What the unit tests share.
#pragma once

#include "tests/catch.hpp"
#include "tools/runner/course.hpp"
#include "tools/toolchain/toolchain.hpp"

namespace support {

namespace fs = std::filesystem;

// A temporary folder whose name has a space and Hangul in it.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    // Returns the file's path.
    std::string write(const fs::path& name, std::string_view contents) const;

    fs::path path;
};

std::string read(const fs::path& path);

inline bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// Runs a program with this build's Vulkan, on lavapipe if there is one.
process::Outcome run(std::vector<std::string> words, const process::Environment& changes = {});

// What a program needs from the environment to open a window on the test's own display.
process::Environment this_display();

const runner::Course& course();

// The executable of a chapter such as "08_vector_add".
std::string chapter_program(const std::string& chapter);

// A chapter whose packages are missing is not built. The suite reports it as a skip.
bool is_built(const std::string& chapter);

} // namespace support
