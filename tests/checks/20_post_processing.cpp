#include "tests/judge/drawing.hpp"
#include "tests/judge/judge.hpp"
#include "tests/judge/opengl.hpp"
#include "tools/inspector/switches.hpp"

#include <fmt/ranges.h>

#include <cmath>

using namespace judge;

namespace {

// What the scene shows at a pixel. Nothing if that is so near an edge that drivers may differ.
using Sample = std::optional<Colour>;
using Scene = std::function<Sample(int x, int y)>;
using Effect = std::function<Sample(const Scene&, int x, int y, int width)>;

struct Shot {
    Input input;
    Film film;
    Scene scene;
};

Sample sample_triangles(const Numbers& corners, VkExtent3D extent, int x, int y) {
    Sample seen = Colour{0, 0, 0, 1};
    for (auto triangle = corners.begin(); triangle != corners.end(); triangle += 15) {
        const auto corner = [&](std::ptrdiff_t i) {
            return Place{(triangle[i % 3 * 5] + 1) * extent.width / 2 - x - 0.5,
                         (triangle[i % 3 * 5 + 1] + 1) * extent.height / 2 - y - 0.5};
        };
        int turns = 0;
        bool is_near_an_edge = false;
        for (int i = 0; i < 3; ++i) {
            const auto [a, b] = std::pair{corner(i), corner(i + 1)};
            const double area = a[0] * b[1] - a[1] * b[0];
            is_near_an_edge |= std::abs(area) <= 0.25 * std::hypot(a[0] - b[0], a[1] - b[1]);
            turns += area > 0 ? 1 : -1;
        }
        if (is_near_an_edge) {
            seen.reset();
        } else if (std::abs(turns) == 3) {
            seen = Colour{triangle[2], triangle[3], triangle[4], 1};
        }
    }
    return seen;
}

Shot shot(Film film) {
    // The first two reach past the edges, so that the last column and row have something to show.
    Numbers corners{-1.5, -1.5, 0.75, 0.25, 0.5,  1.5, -1.5, 0.75, 0.25, 0.5,
                    -1.5, 0.5,  0.75, 0.25, 0.5,  1.5, 1.5,  0.25, 1,    0.75,
                    1.5,  -0.5, 0.25, 1,    0.75, -1,  1.5,  0.25, 1,    0.75};
    for (int triangle = 0; triangle < 3; ++triangle) {
        const Numbers colour{random_real(0, 1), random_real(0, 1), random_real(0, 1)};
        for (int corner = 0; corner < 3; ++corner) {
            corners.insert(corners.end(), {random_real(-1, 1), random_real(-1, 1), colour[0],
                                           colour[1], colour[2]});
        }
    }
    Input input = file_of(corners);
    input.description = "5 triangles";
    return {filmed(input, film), film,
            [=](int x, int y) { return sample_triangles(corners, film.extent, x, y); }};
}

std::vector<Shot> shots() {
    return {shot({4, {64, 48, 1}}), shot({1, {7, 5, 1}}), shot({3, {129, 65, 1}})};
}

std::optional<std::string> fault_in_frame(const Run& run, const Shot& shot, const Effect& effect) {
    const auto [picture, lack] = picture_written_by(run);
    const auto [width, height, depth] = picture.extent;
    if (!lack.empty() || width != shot.film.extent.width || height != shot.film.extent.height) {
        return lack.empty() ? fmt::format("It is {} x {}.", width, height) : lack;
    }
    const auto bytes = [](const Colour& colour) {
        return std::array{std::lround(255 * colour[0]), std::lround(255 * colour[1]),
                          std::lround(255 * colour[2])};
    };
    std::string first;
    std::size_t wrong = 0;
    for (int y = 0; y < static_cast<int>(height); ++y) {
        for (int x = 0; x < static_cast<int>(width); ++x) {
            const Sample expected = effect(shot.scene, x, y, static_cast<int>(width));
            const auto drawn = bytes(colour_at(picture, x, y));
            if (expected &&
                !std::ranges::equal(bytes(*expected), drawn,
                                    [](long a, long b) { return std::abs(a - b) <= 2; }) &&
                wrong++ == 0) {
                first = fmt::format("The first is ({}, {}), which should be {} and is {}.", x, y,
                                    fmt::join(bytes(*expected), " "), fmt::join(drawn, " "));
            }
        }
    }
    return wrong == 0 ? std::nullopt
                      : std::optional{fmt::format("{} of {} pixels are wrong. {}", wrong,
                                                  picture.pixels.size(), first)};
}

void require_frame(const Run& run, const Shot& shot, const Effect& effect) {
    const auto fault = fault_in_frame(run, shot, effect);
    require(!fault, "the last frame is wrong", "{}", fault.value_or(""));
}

void require_wrong_without_dispatches(Shot shot, const Effect& effect, const char* drop_variable) {
    shot.input.environment[drop_variable] = "1";
    require(
        fault_in_frame(run_unjudged(shot.input), shot, effect).has_value(),
        "the GPU did not do the work",
        "The check ran the program again with every dispatch dropped, and the picture was still "
        "right. The effect belongs in the compute shader.");
}

void require_on_vulkan(const Effect& effect) {
    const auto all = shots();
    for (const Shot& each : all) {
        prepare_run(each.input);
    }
    for (const Shot& each : all) {
        require_frame(
            run(each.input, [&](const Run& lucky) { return !fault_in_frame(lucky, each, effect); }),
            each, effect);
    }
    if (tries_the_frame()) {
        require_wrong_without_dispatches(all[0], effect, inspector::drop_dispatches_variable);
    }
}

void require_on_opengl(const Effect& effect, const std::vector<std::string>& flags = {}) {
    prepare_opengl();
    auto all = shots();
    for (Shot& each : all) {
        each.input.arguments.insert(each.input.arguments.end(), flags.begin(), flags.end());
        each.input.description += ", on OpenGL";
        start_early(each.input);
    }
    for (const Shot& each : all) {
        const Run result = run_unjudged(each.input);
        require_opengl_rules(result);
        require_exit_status_0(result);
        require_frame(result, each, effect);
    }
    require_wrong_without_dispatches(all[0], effect, inspector::drop_opengl_variable);
}

Sample inverted(const Scene& scene, int x, int y, int /*width*/) {
    const Sample seen = scene(x, y);
    return seen ? Sample{{1 - (*seen)[0], 1 - (*seen)[1], 1 - (*seen)[2], 1}} : seen;
}

} // namespace

TEST_CASE("20_post_processing") {
    require_on_vulkan(inverted);
    require_on_opengl(inverted, {"--opengl"});
}

TEST_CASE("20_three_passes") {
    require_on_vulkan(inverted);
}

TEST_CASE("20_overtaken") {
    require_on_opengl(inverted);
}

TEST_CASE("20_ragged_edge") {
    require_on_vulkan(inverted);
    for (const Json& dispatch : run(shot({1, {160, 96, 1}}).input).calls("vkCmdDispatch")) {
        const Json& groups = dispatch["groups"];
        require(groups[0] <= 11 && groups[1] <= 7, "right picture, but far too many workgroups",
                "The dispatch is {}, and [10,6,1] would cover it. The rest do nothing.",
                groups.dump());
    }
}

TEST_CASE("20_write_only") {
    require_on_opengl(inverted);
}

TEST_CASE("20_float_scene") {
    require_on_opengl(inverted);
    const Run result = run_unjudged(shot({}).input);
    for (const Json& dispatch : result.calls("glDispatchCompute")) {
        for (const Json& image : dispatch["textures"]) {
            constexpr int rgba32f = 0x8814;
            require(image["texture_format"] == rgba32f, "a texture is not of floats",
                    "Keep both as GL_RGBA32F.");
        }
    }
}

TEST_CASE("20_split_colours") {
    require_on_vulkan([](const Scene& scene, int x, int y, int width) {
        // The mean of one channel of two pixels side by side.
        const auto between = [&](int left, std::size_t channel) {
            const Sample a = scene(std::clamp(left, 0, width - 1), y);
            const Sample b = scene(std::clamp(left + 1, 0, width - 1), y);
            return a && b ? std::optional{(a->at(channel) + b->at(channel)) / 2} : std::nullopt;
        };
        const auto red = between(x - 5, 0);
        const Sample own = scene(x, y);
        const auto blue = between(x + 4, 2);
        return red && own && blue ? Sample{{*red, (*own)[1], *blue, 1}} : std::nullopt;
    });
}
