/// \file
/// Finding and reading files. Plumbing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace vkw {

/// The most that read_file() accepts: 256 MiB.
constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// Tells beside_program() how the program was started. vkw::run calls it.
void set_program_path(const char* argv0);

/// The path of a file in the executable's own folder, where the build puts compiled shaders.
std::filesystem::path beside_program(const std::filesystem::path& name);

/// Every byte of a file. Throws an Error that says why if it cannot be read.
std::string read_file(const std::filesystem::path& path);

/// A file as 32-bit words. Throws a SetupError if it is empty, or ends in the middle of a word.
std::vector<std::uint32_t> read_words(const std::filesystem::path& path);

} // namespace vkw
