// Each returns the last frame, or nothing if it drew in a window.
#pragma once

#include "common/showing.hpp"

vkw::Picture render_with_vulkan(const vkw::Options& options);
vkw::Picture render_with_opengl(const vkw::Options& options);
