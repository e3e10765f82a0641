// What is asked of a program that turns one picture into another.
#pragma once

#include "common/pictures.hpp"
#include "tests/judge/run.hpp"

namespace judge {

using Colour = std::array<double, 4>; // From 0 to 1, as a shader sees a pixel.

Colour colour_at(const vkw::Picture& picture, int x, int y);

// A picture of that size, with each colour clamped and rounded as a store does it.
vkw::Picture paint(VkExtent3D extent, const std::function<Colour(int x, int y)>& colour);

// Noise. Half of it is faint, so that a filter that amplifies does not only saturate.
vkw::Picture random_picture(VkExtent3D extent);

// What the run left in its file out.png, or else why there is nothing.
std::pair<vkw::Picture, std::string> picture_written_by(const Run& run);

struct PictureJob {
    vkw::Picture given;
    vkw::Picture expected;
    std::vector<std::string> more_arguments; // After IN and OUT.
    int tolerance = 0;                       // In 255ths, for each channel.
};

Input input_of(const PictureJob& job);

// The right picture for sizes that are awkward on both axes, stored to an image by the GPU.
void require_picture_computation(const std::function<PictureJob(VkExtent3D)>& make_job);

} // namespace judge
