// How an OpenGL shader uses its images, and whether they are bound to suit that.
#pragma once

#include "tests/judge/run.hpp"

namespace judge {

// From the shader's text, since OpenGL does not say.
struct ImageInShader {
    std::string qualifier; // Its format, or empty.
    bool is_loaded = false;
    bool is_stored = false;
};

ImageInShader image_in_shader(const std::string& source, const std::string& name);

void require_images_bound_to_suit(const Run& run);

} // namespace judge
