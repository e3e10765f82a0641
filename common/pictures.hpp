/// \file
/// Pictures in memory and in files, through libpng and TurboJPEG. Plumbing.
#pragma once

#include "common/program.hpp"

#include <vulkan/vulkan.h>

#include <array>
#include <filesystem>

namespace vkw {

/// Red, green, blue and alpha: one texel of `R8G8B8A8_UNORM`.
using Pixel = std::array<uint8_t, 4>;

/// A picture on the CPU's side.
struct Picture {
    VkExtent3D extent{};       ///< Its width and height, and a depth of 1.
    std::vector<Pixel> pixels; ///< Row by row, from the top left.
};

/// A PNG or a JPEG, with its colours as they are stored, rounded to 8 bits.
/// Throws an Error if it is damaged, or if a side is longer than `longest_side`.
Picture read_picture(const std::filesystem::path& path, uint32_t longest_side);

/// The bytes of a PNG file.
std::string encode_png(const Picture& picture);

/// Throws a SetupError unless the path ends in `.png`, and is in a folder that exists.
void require_writable_png(const std::filesystem::path& path);

/// Writes a PNG file, and says so.
void write_png(const std::filesystem::path& path, const Picture& picture);

/// A sunset over a lake, for a reader who has no picture to hand.
Picture sample_picture();

/// The usage of a program that turns the picture `IN` into `OUT`, and may take `more` after them.
Usage picture_usage(std::string summary, const std::vector<Argument>& more = {});

/// The picture `IN`, or `fallback` if that is left out or is `-`.
/// It also refuses an `OUT` that could not be written, or is the same file.
Picture picture_from_file(const Options& options, uint32_t longest_side,
                          Picture (*fallback)() = sample_picture);

/// Writes the picture to `OUT`, or to `out.png`, and says so.
void save_picture(const Options& options, const Picture& picture);

} // namespace vkw
