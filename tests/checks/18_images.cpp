#include "common/files.hpp"
#include "tests/judge/judge.hpp"
#include "tests/judge/pictures.hpp"

#include <cmath>

using namespace judge;
using vkw::Picture;

namespace {

using Filter = std::function<Colour(const Picture&, int x, int y)>;

PictureJob job_for(const Picture& given, const Filter& filter, int tolerance) {
    return {given,
            paint(given.extent, [&](int x, int y) { return filter(given, x, y); }),
            {},
            tolerance};
}

void require_filter(const Filter& filter, int tolerance) {
    require_picture_computation(
        [&](VkExtent3D extent) { return job_for(random_picture(extent), filter, tolerance); });
}

Colour inverted(const Picture& picture, int x, int y) {
    const auto [red, green, blue, alpha] = colour_at(picture, x, y);
    return {1 - red, 1 - green, 1 - blue, alpha};
}

// A weighted sum of the colours within `reach`, where the edge goes on for ever. Alpha is kept.
Filter convolution(int reach, const std::function<double(int dx, int dy)>& weight) {
    return [=](const Picture& picture, int x, int y) {
        Colour sum{0, 0, 0, colour_at(picture, x, y)[3]};
        for (int dy = -reach; dy <= reach; ++dy) {
            for (int dx = -reach; dx <= reach; ++dx) {
                const Colour near = colour_at(
                    picture, std::clamp(x + dx, 0, static_cast<int>(picture.extent.width) - 1),
                    std::clamp(y + dy, 0, static_cast<int>(picture.extent.height) - 1));
                for (std::size_t channel = 0; channel < 3; ++channel) {
                    sum.at(channel) += weight(dx, dy) * near.at(channel);
                }
            }
        }
        return sum;
    };
}

Colour next_generation(const Picture& cells, int x, int y) {
    const auto is_alive = [&](int column, int row) {
        return column >= 0 && row >= 0 && column < static_cast<int>(cells.extent.width) &&
               row < static_cast<int>(cells.extent.height) &&
               colour_at(cells, column, row)[0] > 0.5;
    };
    int around = 0;
    for (int i = 0; i < 9; ++i) {
        around += i != 4 && is_alive(x + i % 3 - 1, y + i / 3 - 1) ? 1 : 0;
    }
    const Colour own = colour_at(cells, x, y);
    return around == 3 || (around == 2 && is_alive(x, y))
               ? Colour{1, 1, 1, 1}
               : Colour{0, own[1] - 24 / 255.0, own[2] - 8 / 255.0, 1};
}

void require_life() {
    int turn = 0;
    require_picture_computation([&](VkExtent3D extent) {
        // Few at first, so that a mistake is still near its cause. Then many, both odd and even.
        const int steps = std::array{1, 2, 3, 2, 40, 7}.at(static_cast<std::size_t>(turn++));
        PictureJob job{.given = random_picture(extent), .more_arguments{std::to_string(steps)}};
        job.expected = job.given;
        for (int step = 0; step < steps; ++step) {
            job.expected = job_for(job.expected, next_generation, 0).expected;
        }
        return job;
    });
}

void require_input_spared() {
    Input input = input_of(job_for(random_picture({5, 3, 1}), inverted, 0));
    input.arguments[1] = "in.png";
    input.description += ", as both IN and OUT";
    const Run result = run_refused(input);
    require(vkw::read_file(result.folder / "in.png") == input.files["in.png"],
            "the input was overwritten", "Refuse before you open OUT for writing.");
}

void require_damage_refused() {
    Input input = input_of(job_for(random_picture({40, 30, 1}), inverted, 0));
    input.files["in.png"].resize(input.files["in.png"].size() / 2);
    input.description += ", in a file that is cut in half";
    run_refused(input);
}

} // namespace

TEST_CASE("18_images") {
    require_filter(inverted, 0);
    require_input_spared();
    require_damage_refused();
}

TEST_CASE("18_crop") {
    require_picture_computation([](VkExtent3D extent) {
        const int left = random_between(extent.width == 16 ? 0 : 1, extent.width == 16 ? 0 : 9);
        const int top = random_between(1, 9);
        PictureJob job{.given = random_picture({extent.width + static_cast<uint32_t>(left),
                                                extent.height + static_cast<uint32_t>(top), 1}),
                       .more_arguments{std::to_string(left), std::to_string(top)}};
        job.expected = paint(extent, [&](int x, int y) {
            const auto [red, green, blue, alpha] = colour_at(job.given, left + x, top + y);
            return Colour{blue, green, red, alpha};
        });
        return job;
    });
}

TEST_CASE("18_discarded") {
    require_filter(
        [](const Picture& picture, int x, int y) {
            const auto [red, green, blue, alpha] = colour_at(picture, x, y);
            const auto banded = [](double level) { return std::round(level * 3) / 3; };
            return Colour{banded(red), banded(green), banded(blue), alpha};
        },
        0);
}

TEST_CASE("18_blur") {
    const auto along = [](int distance) {
        return distance == 0 ? 6 : std::abs(distance) == 1 ? 4 : 1;
    };
    require_filter(convolution(2, [=](int dx, int dy) { return along(dx) * along(dy) / 256.0; }),
                   1);
}

TEST_CASE("18_sharpen") {
    const auto weight = [](int dx, int dy) {
        return dx == 0 && dy == 0 ? 5 : dx == 0 || dy == 0 ? -1 : 0;
    };
    Input input = input_of({random_picture({32, 32, 1})});
    input.is_counted = true;
    start_early(input);
    require_filter(convolution(1, weight), 1);
    for (const Json& counts : run(input).counts) {
        require_budget(counts["global_reads"]["total"], 3UL * 32 * 32, "loads",
                       "Load each texel that a workgroup needs once, into a `shared` array.");
        require_shared_out(counts, 16, "Share the tile out among the invocations.");
    }
}

TEST_CASE("18_tone_map") {
    require_picture_computation([](VkExtent3D extent) {
        const int brightness = extent.height > 50 ? 1 : random_between(2, 30);
        const auto tone_mapped = [&](const Picture& picture, int x, int y) {
            Colour colour = colour_at(picture, x, y);
            const auto rgb = std::span{colour}.first(3);
            for (double& level : rgb) {
                level = brightness *
                        (level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4));
            }
            const double luminance = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
            for (double& level : rgb) {
                level /= 1 + luminance;
                level =
                    level <= 0.0031308 ? 12.92 * level : 1.055 * std::pow(level, 1 / 2.4) - 0.055;
            }
            return colour;
        };
        PictureJob job = job_for(random_picture(extent), tone_mapped, 1);
        job.more_arguments = {std::to_string(brightness)};
        return job;
    });
}

TEST_CASE("18_life") {
    require_life();
}

TEST_CASE("18_life_in_place") {
    require_life();
}
