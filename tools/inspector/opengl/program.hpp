// What the program in use has bound, at the moment of a dispatch or a draw.
#pragma once

#include "tools/inspector/log.hpp"
#include "tools/inspector/opengl/driver.hpp"

namespace inspector::opengl {

// `stage` matters only if a pipeline object is in use.
GLuint current_program(GLenum stage);

// Its storage and uniform blocks, each with its buffer.
Json blocks_of(GLuint program);

// Its 2D images and samplers, each with its texture.
Json textures_of(GLuint program);

// The text that it was linked from, which says how it uses each image.
std::string& source_of(GLuint program);

} // namespace inspector::opengl
