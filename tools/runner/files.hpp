// Reading and writing files so that a kill, or a second command, leaves none half written.
#pragma once

#include "tools/runner/text.hpp"

#include <filesystem>

namespace runner {

namespace fs = std::filesystem;

// No source file that a person typed is larger.
constexpr std::size_t largest_source = std::size_t{1} << 20;

inline bool is_a_shader(const fs::path& file) {
    return file.extension() == ".comp" || file.extension() == ".vert" ||
           file.extension() == ".frag";
}

// A path from the root of the checkout, made absolute.
fs::path in_checkout(const fs::path& path);

// The same, as short as it can be typed from the working directory.
std::string shown(const fs::path& path);

// The first `most` bytes. It is empty if there is no such file.
std::string contents_of(const fs::path& file, std::size_t most = SIZE_MAX);

// Afterwards the file is on the disk, and at no moment does it hold only a part.
void write_whole(const fs::path& file, std::string_view contents);

// Keeps other commands waiting, until it is destroyed. If this program is killed, the lock lasts
// for as long as the children that it had started.
class Lock {
public:
    // Says `waiting_message`, if there is one, when it has to wait.
    explicit Lock(const fs::path& file, std::string_view waiting_message = {});
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

private:
    int descriptor_;
};

} // namespace runner
