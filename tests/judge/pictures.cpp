#include "tests/judge/pictures.hpp"

#include "common/error.hpp"
#include "tests/judge/timeline.hpp"
#include "tests/judge/verdict.hpp"
#include "tools/inspector/switches.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace judge {
namespace {

using vkw::Picture;

constexpr const char* cpu_did_it = "the GPU did not do the work";
constexpr std::array<VkExtent3D, 6> awkward_extents{
    {{13, 9, 1}, {1, 1, 1}, {37, 1, 1}, {1, 37, 1}, {16, 8, 1}, {131, 67, 1}}};

bool has_same_size(const Picture& a, const Picture& b) {
    return a.extent.width == b.extent.width && a.extent.height == b.extent.height;
}

std::vector<std::size_t> wrong_pixels(const Picture& written, const PictureJob& job) {
    std::vector<std::size_t> wrong;
    for (std::size_t i = 0; i < job.expected.pixels.size(); ++i) {
        if (!has_same_size(written, job.expected) ||
            !std::ranges::equal(written.pixels[i], job.expected.pixels[i],
                                [&](int a, int b) { return std::abs(a - b) <= job.tolerance; })) {
            wrong.push_back(i);
        }
    }
    return wrong;
}

std::string pattern_in(const std::vector<std::size_t>& wrong, const Picture& written,
                       const PictureJob& job) {
    const auto all_wrong = [&](const auto& holds) { return std::ranges::all_of(wrong, holds); };
    const std::size_t width = written.extent.width;
    if (has_same_size(written, job.given) &&
        all_wrong([&](std::size_t i) { return written.pixels[i] == job.given.pixels[i]; })) {
        return "The wrong ones are still as they went in.";
    }
    if (all_wrong(
            [&](std::size_t i) { return written.pixels[i][3] != job.expected.pixels[i][3]; })) {
        return "Each has the wrong alpha, the fourth number.";
    }
    const bool is_border = all_wrong([&](std::size_t i) {
        return std::min({i % width, width - 1 - i % width, i / width,
                         written.extent.height - 1 - i / width}) < 2;
    });
    return is_border && written.pixels.size() > 100 ? "They are all at the picture's edges." : "";
}

void require_picture(const Run& run, const PictureJob& job) {
    const auto [written, lack] = picture_written_by(run);
    require(lack.empty(), "there is no picture", "{}", lack);
    const auto [width, height, depth] = job.expected.extent;
    require(has_same_size(written, job.expected), "the picture has the wrong size",
            "It is {} x {}, and should be {} x {}.", written.extent.width, written.extent.height,
            width, height);
    const auto wrong = wrong_pixels(written, job);
    if (wrong.empty()) {
        return;
    }
    std::string table = fmt::format("  {:>8}   {:15}   {}", "x, y", "expected", "written");
    for (const std::size_t i : std::span{wrong}.first(std::min<std::size_t>(wrong.size(), 3))) {
        table +=
            fmt::format("\n  {:>8}   {:3}   {:3}", fmt::format("{}, {}", i % width, i / width),
                        fmt::join(job.expected.pixels[i], " "), fmt::join(written.pixels[i], " "));
    }
    fail("wrong pixels", "{} of {} are wrong{}.\n{}\n{}", wrong.size(), written.pixels.size(),
         job.tolerance > 0 ? fmt::format(", by more than {} in 255", job.tolerance) : "", table,
         pattern_in(wrong, written, job));
}

void require_stored_to_an_image(const Run& run) {
    bool is_stored = false;
    for (const Step& dispatch : dispatches_of(run.calls())) {
        is_stored |= std::ranges::any_of(dispatch.shader->resources,
                                         [](const auto& each) { return each.second.is_written; });
        require(std::ranges::count(dispatch.accesses, true, &Access::is_write) == 0,
                "the pixels are not in a storage image",
                "A shader writes to a buffer. It should work on an image2D, with imageStore.");
    }
    require(is_stored, cpu_did_it, "No dispatch stores to an image.");
}

void require_gpu_made_it(const PictureJob& job) {
    Input input = input_of(job);
    input.environment[inspector::drop_dispatches_variable] = "1";
    input.environment[inspector::log_contents_variable] = "1";
    const Run idle = run_unjudged(input);
    require(
        wrong_pixels(picture_written_by(idle).first, job).size() * 2 > job.expected.pixels.size(),
        cpu_did_it,
        "The check ran the program again with every dispatch dropped, and the picture was still "
        "right. So it comes from the CPU.");
    const auto first_row =
        std::as_bytes(std::span{job.expected.pixels}.first(job.expected.extent.width));
    Objects objects;
    for (const Json& call :
         idle.calls()) { // Each in turn: the download may overwrite the evidence.
        objects.replay(call);
        const bool holds_it = std::ranges::any_of(objects.memories, [&](const auto& each) {
            const std::vector<int>& bytes = each.second.bytes;
            return std::search(bytes.begin(), bytes.end(), first_row.begin(), first_row.end(),
                               [](int held, std::byte wanted) {
                                   return held == static_cast<int>(wanted);
                               }) != bytes.end();
        });
        require(
            !holds_it, cpu_did_it,
            "The check ran the program again with every dispatch dropped, and a buffer held the "
            "answer. Give the shader the picture as it is.");
    }
}

} // namespace

std::pair<Picture, std::string> picture_written_by(const Run& run) {
    if (std::error_code absent; std::filesystem::file_size(run.folder / "out.png", absent) == 0) {
        return {{}, "The program wrote nothing to the file that it was given for that."};
    }
    try {
        return {vkw::read_picture(run.folder / "out.png", 4096), ""};
    } catch (const vkw::Error& error) {
        return {{}, error.what()};
    }
}

Colour colour_at(const Picture& picture, int x, int y) {
    const vkw::Pixel pixel = picture.pixels.at(static_cast<std::size_t>(y) * picture.extent.width +
                                               static_cast<std::size_t>(x));
    return {pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0};
}

Picture paint(VkExtent3D extent, const std::function<Colour(int x, int y)>& colour) {
    Picture picture{extent, {}};
    for (int y = 0; y < static_cast<int>(extent.height); ++y) {
        for (int x = 0; x < static_cast<int>(extent.width); ++x) {
            std::ranges::transform(
                colour(x, y), picture.pixels.emplace_back().begin(), [](double level) {
                    return static_cast<uint8_t>(std::lround(255 * std::clamp(level, 0.0, 1.0)));
                });
        }
    }
    return picture;
}

Picture random_picture(VkExtent3D extent) {
    return paint(extent, [&](int x, int) {
        const int reach = 2 * x < static_cast<int>(extent.width) ? 20 : 128;
        const auto level = [&] { return (128 + random_between(-reach, reach)) / 255.0; };
        return Colour{level(), level(), level(), level()};
    });
}

Input input_of(const PictureJob& job) {
    Input input{.description = fmt::format("a picture of {} x {}{}{}", job.given.extent.width,
                                           job.given.extent.height,
                                           job.more_arguments.empty() ? "" : ", then ",
                                           fmt::join(job.more_arguments, " ")),
                .arguments{"in.png", "out.png"},
                .files{{"in.png", vkw::encode_png(job.given)}, {"out.png", ""}}};
    input.arguments.insert(input.arguments.end(), job.more_arguments.begin(),
                           job.more_arguments.end());
    return input;
}

void require_picture_computation(const std::function<PictureJob(VkExtent3D)>& make_job) {
    std::vector<PictureJob> jobs;
    jobs.reserve(awkward_extents.size());
    for (const VkExtent3D extent : awkward_extents) {
        prepare_run(input_of(jobs.emplace_back(make_job(extent))));
    }
    for (const PictureJob& job : jobs) {
        const Run result = run(input_of(job), [&](const Run& lucky) {
            return wrong_pixels(picture_written_by(lucky).first, job).empty();
        });
        require_picture(result, job);
        require_stored_to_an_image(result);
    }
    if (tries_the_frame()) {
        require_gpu_made_it(jobs.front());
    }
}

} // namespace judge
