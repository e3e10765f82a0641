// How a hook of the OpenGL inspector reaches Mesa.
#pragma once

#include <GL/glcorearb.h>

#include <span>
#include <string_view>

namespace inspector::opengl {

struct Hook {
    std::string_view name; // The core name. An alias that adds ARB or KHR shares the hook.
    void* function;
};

std::span<const Hook> buffer_hooks();
std::span<const Hook> debug_hooks();
std::span<const Hook> dispatch_hooks();
std::span<const Hook> shader_hooks();
std::span<const Hook> texture_hooks();

// Starts to hear the errors of the context that has just become current.
void listen_for_errors();

void* driver_function(const char* name);

} // namespace inspector::opengl

// The prototypes give each function's type. Nothing links against them.
#define DRIVER(name)                                                                               \
    reinterpret_cast<decltype(&(name))>(::inspector::opengl::driver_function(#name))

#define GL_HOOK(name, function)                                                                    \
    ::inspector::opengl::Hook {                                                                    \
#name, reinterpret_cast < void*>(static_cast <decltype(&(name))>(function))                \
    }
