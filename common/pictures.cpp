#include "common/pictures.hpp"

#include "common/error.hpp"
#include "common/files.hpp"

#include <fmt/format.h>
#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <memory>

namespace vkw {
namespace {

namespace fs = std::filesystem;

// A header is a few bytes, and may claim gigabytes. `fewest_bytes` is the least that so many pixels
// could be compressed into.
Picture blank_picture(VkExtent3D extent, uint32_t longest_side, std::size_t fewest_bytes,
                      std::size_t file_bytes) {
    if (std::max(extent.width, extent.height) > longest_side) {
        throw Error{fmt::format("it is {} x {}, and the device allows {} on a side "
                                "(maxImageDimension2D). Make it smaller.",
                                extent.width, extent.height, longest_side)};
    }
    if (file_bytes < fewest_bytes) {
        throw Error{fmt::format("it is damaged: {} bytes cannot hold {} x {} pixels.", file_bytes,
                                extent.width, extent.height)};
    }
    return {extent, std::vector<Pixel>(std::size_t{extent.width} * extent.height)};
}

// libpng needs its error function never to return.
[[noreturn]] void on_png_error(png_structp /*png*/, png_const_charp message) {
    throw Error{fmt::format("it is damaged ({}).", message)};
}

void ignore_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

template <bool is_reading>
struct Png {
    Png() = default;
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;

    ~Png() {
        if constexpr (is_reading) {
            png_destroy_read_struct(&png, &info, nullptr);
        } else {
            png_destroy_write_struct(&png, &info);
        }
    }

    png_structp png = (is_reading ? png_create_read_struct : png_create_write_struct)(
        PNG_LIBPNG_VER_STRING, nullptr, on_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
};

Picture decode_png(std::string_view file, uint32_t longest_side) {
    const Png<true> reader;
    auto [png, info] = std::pair{reader.png, reader.info};
    std::string_view rest = file;
    png_set_read_fn(png, &rest, [](png_structp self, png_bytep bytes, std::size_t count) {
        auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(self));
        if (count > unread.size()) {
            png_error(self, "the file ends too soon");
        }
        std::memcpy(bytes, unread.data(), count);
        unread.remove_prefix(count);
    });
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Ours has the better message.
    png_read_info(png, info);
    const VkExtent3D extent{png_get_image_width(png, info), png_get_image_height(png, info), 1};
    constexpr std::size_t best_deflation = 1032;
    Picture picture =
        blank_picture(extent, longest_side,
                      png_get_rowbytes(png, info) * extent.height / best_deflation, file.size());

    png_set_expand(png); // A palette, fewer than 8 bits, and a transparent colour.
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    std::vector<png_bytep> rows(extent.height);
    for (std::size_t y = 0; y < rows.size(); ++y) {
        rows[y] = picture.pixels[y * extent.width].data();
    }
    png_read_image(png, rows.data());
    png_read_end(png, nullptr);
    return picture;
}

Picture decode_jpeg(std::string_view file, uint32_t longest_side) {
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder{tjInitDecompress(), tjDestroy};
    const auto require = [&](bool holds) {
        if (!holds) {
            throw Error{fmt::format("it is damaged ({}).", tjGetErrorStr2(decoder.get()))};
        }
    };
    const auto* const bytes = reinterpret_cast<const unsigned char*>(file.data());
    int width = 0;
    int height = 0;
    int sampling = 0;
    int colours = 0;
    require(tjDecompressHeader3(decoder.get(), bytes, file.size(), &width, &height, &sampling,
                                &colours) == 0 &&
            width > 0);
    if (colours == TJCS_CMYK || colours == TJCS_YCCK) {
        throw Error{"its colours are CMYK, for print. Save it as RGB."};
    }
    const VkExtent3D extent{static_cast<uint32_t>(width), static_cast<uint32_t>(height), 1};
    constexpr std::size_t most_pixels_a_byte = 4096; // A plain grey picture reaches 512.
    Picture picture =
        blank_picture(extent, longest_side,
                      std::size_t{extent.width} * extent.height / most_pixels_a_byte, file.size());
    require(tjDecompress2(decoder.get(), bytes, file.size(), picture.pixels[0].data(), width, 0,
                          height, TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING) == 0);
    return picture;
}

fs::path output_of(const Options& options) {
    return options.text(1, "out.png");
}

} // namespace

Picture read_picture(const fs::path& path, uint32_t longest_side) {
    const std::string file = read_file(path);
    try {
        if (file.starts_with("\x89PNG")) {
            return decode_png(file, longest_side);
        }
        if (file.starts_with("\xFF\xD8")) {
            return decode_jpeg(file, longest_side);
        }
        throw Error{"it is neither a PNG nor a JPEG, whatever its name says. Save it as one."};
    } catch (const Error& error) {
        throw Error{fmt::format("cannot use {}: {}", path.string(), error.what())};
    }
}

std::string encode_png(const Picture& picture) {
    const Png<false> writer;
    std::string file;
    const auto append = [](png_structp self, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(self))->append(bytes, bytes + count);
    };
    png_set_write_fn(writer.png, &file, append, [](png_structp) {});
    png_set_IHDR(writer.png, writer.info, picture.extent.width, picture.extent.height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(writer.png, writer.info);
    for (std::size_t y = 0; y < picture.extent.height; ++y) {
        png_write_row(writer.png, picture.pixels.at(y * picture.extent.width).data());
    }
    png_write_end(writer.png, nullptr);
    return file;
}

Usage picture_usage(std::string summary, const std::vector<Argument>& more) {
    Usage usage{std::move(summary),
                {{"IN", "A PNG or a JPEG (default, or -: a built-in picture)"},
                 {"OUT", "The PNG to write (default: out.png)"}}};
    usage.arguments.insert(usage.arguments.end(), more.begin(), more.end());
    return usage;
}

Picture picture_from_file(const Options& options, uint32_t longest_side, Picture (*fallback)()) {
    const fs::path input = options.text(0, "-");
    const fs::path output = output_of(options);
    if (std::error_code absent; fs::equivalent(input, output, absent)) {
        throw SetupError{fmt::format(
            "{} is the input, and would be lost. Give another name for OUT.", output.string())};
    }
    require_writable_png(output);
    return input == "-" ? fallback() : read_picture(input, longest_side);
}

void require_writable_png(const fs::path& output) {
    if (output.extension() != ".png" && output.extension() != ".PNG") {
        throw SetupError{output.string() + " will be a PNG. End its name with .png."};
    }
    if (!fs::is_directory(fs::absolute(output).parent_path())) {
        throw SetupError{"cannot write " + output.string() + ": its folder does not exist."};
    }
}

void save_picture(const Options& options, const Picture& picture) {
    write_png(output_of(options), picture);
}

void write_png(const fs::path& output, const Picture& picture) {
    const std::string file = encode_png(picture);
    if (!(std::ofstream{output, std::ios::binary} << file << std::flush)) {
        throw Error{fmt::format("cannot write {}: {}", output.string(), std::strerror(errno))};
    }
    fmt::print("wrote: {}, {} x {}\n", output.string(), picture.extent.width,
               picture.extent.height);
}

} // namespace vkw
