#include "common/files.hpp"

#include "common/error.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace vkw {
namespace {

std::filesystem::path program_path;

} // namespace

void set_program_path([[maybe_unused]] const char* argv0) {
#ifdef __linux__
    // argv[0] has no folder in it when the program was found through PATH.
    program_path = std::filesystem::canonical("/proc/self/exe");
#else
    program_path = std::filesystem::weakly_canonical(argv0);
#endif
}

std::filesystem::path beside_program(const std::filesystem::path& name) {
    return program_path.parent_path() / name;
}

std::string read_file(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (file.read(block.data(), block.size()) || file.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > max_file_bytes) {
            throw Error{fmt::format("{} is over {} MiB. Give a smaller file.", path.string(),
                                    max_file_bytes >> 20)};
        }
    }
    if (!file.eof()) {
        throw Error{fmt::format("cannot read {}: {}", path.string(), std::strerror(errno))};
    }
    return bytes;
}

std::vector<std::uint32_t> read_words(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    if (bytes.empty() || bytes.size() % sizeof(std::uint32_t) != 0) {
        throw SetupError{path.string() +
                         " is damaged: it is empty, or cut in the middle of a word. "
                         "If the build made it, delete it and build again."};
    }
    std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

} // namespace vkw
