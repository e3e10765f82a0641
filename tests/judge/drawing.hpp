// What is asked of a program that draws: the right last frame, off screen, after several in flight.
#pragma once

#include "tests/judge/computation.hpp"
#include "tests/judge/pictures.hpp"

namespace judge {

struct Film {
    int frames = 3;
    VkExtent3D extent{161, 121, 1};
};

// The same input, with the options that ask for this film.
Input filmed(Input input, Film film);

// From `low` to `high`, in steps of 1/1024, which a float holds exactly.
double random_real(double low, double high);

using Place = std::array<double, 2>; // In pixels, from the top left.

// What is wrong, if the picture is not dark with a bright dot at each place.
std::optional<std::string> fault_in_dots(const Run& run, Film film,
                                         const std::vector<Place>& places);

// A simulation: its input, and what it must print and draw.
struct Outcome {
    Input input;
    Film film;
    Numbers state;           // After the last frame. Empty if it is not printed.
    std::vector<Place> dots; // Empty if the picture is not judged.
};

// Judges each in turn. For the last, the GPU must also be what did the work.
void require_outcomes(const std::vector<Outcome>& outcomes,
                      const std::function<void(const Run&)>& more = {});

} // namespace judge
