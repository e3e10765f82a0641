// What an OpenGL shader's text must not leave to the driver.
#pragma once

#include "tests/judge/run.hpp"

namespace judge {

// Without comments, macros and the branches that are not taken.
std::string preprocessed(const std::string& text);

// Storage blocks are std430, uniform blocks std140, and no uniform's location is guessed.
void require_portable_declarations(const Run& run);

} // namespace judge
