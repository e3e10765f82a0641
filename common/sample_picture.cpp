// The picture of vkw::sample_picture(): smooth colour, hard edges and fine detail, for any filter.

#include "common/pictures.hpp"

#include <algorithm>
#include <cmath>

namespace vkw {
namespace {

using Colour = std::array<double, 3>;

constexpr uint32_t width = 360;
constexpr uint32_t height = 240;
constexpr double horizon = 150;

Colour mix(const Colour& from, const Colour& to, double share) {
    Colour mixed{};
    for (std::size_t i = 0; i < mixed.size(); ++i) {
        mixed.at(i) = std::lerp(from.at(i), to.at(i), std::clamp(share, 0.0, 1.0));
    }
    return mixed;
}

double zigzag(double x) {
    return std::abs(x - std::round(x)) * 2;
}

Colour above_the_lake(double x, double y) {
    Colour colour = mix(mix({24, 30, 92}, {226, 92, 112}, y / 95), {255, 196, 110}, (y - 80) / 60);
    const double from_sun = std::hypot(x - 232, y - 88);
    colour = mix(colour, {255, 214, 140}, 0.75 * std::exp(-from_sun / 42));
    colour = mix(colour, {255, 250, 226}, 22 - from_sun);
    const double far_hills = 122 - 30 * zigzag(x / 150 + 0.1) - 7 * zigzag(x / 37);
    colour = mix(colour, {124, 66, 118}, y - far_hills);
    const double near_hills = 143 - 24 * zigzag(x / 230 + 0.35) - 5 * zigzag(x / 29 + 0.4);
    colour = mix(colour, {62, 42, 92}, y - near_hills);
    const double shore = std::max(0.0, 1 - x / 150);
    const double pines = horizon + 2 - shore * (30 + 34 * zigzag(x / 13) + 12 * zigzag(x / 47));
    return mix(colour, {16, 26, 44}, y - pines);
}

Colour colour_at(double x, double y) {
    if (y < horizon) {
        return above_the_lake(x, y);
    }
    const double depth = y - horizon;
    const double ripple = std::sin(9 * std::sqrt(depth) + x / 60) * depth / 14;
    return mix(above_the_lake(x + ripple, horizon - 1.2 * depth), {14, 34, 76}, 0.25 + depth / 260);
}

} // namespace

Picture sample_picture() {
    Picture picture{{width, height, 1}, {}};
    const auto byte = [](double level) { return static_cast<uint8_t>(std::lround(level)); };
    for (uint32_t y = 0; y < height; ++y) {
        for (uint32_t x = 0; x < width; ++x) {
            const auto [red, green, blue] = colour_at(x, y);
            picture.pixels.push_back({byte(red), byte(green), byte(blue), 255});
        }
    }
    return picture;
}

} // namespace vkw
