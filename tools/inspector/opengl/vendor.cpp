// OpenGL has no layers, but its EGL loader, libglvnd, takes any library as a driver. This one
// hands on to Mesa, so it sees the calls of a program in any language, with any function loader.

#include "tools/inspector/cue.hpp"
#include "tools/inspector/log.hpp"
#include "tools/inspector/opengl/driver.hpp"

#include <glvnd/libeglabi.h>
#include <uv.h>

namespace inspector::opengl {
namespace {

void* (*get_driver_function)(const char*) = nullptr;

EGLBoolean make_current(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
    const EGLBoolean made = DRIVER(eglMakeCurrent)(display, draw, read, context);
    if (made == EGL_TRUE && context != EGL_NO_CONTEXT) {
        log("eglMakeCurrent", Json::object());
        listen_for_errors();
        wait_if_on_cue();
    }
    return made;
}

void* get_function(const char* wanted) {
    std::string_view name = wanted;
    if (name == "eglMakeCurrent") {
        return reinterpret_cast<void*>(make_current);
    }
    name.remove_suffix(name.ends_with("ARB") || name.ends_with("KHR") ? 3 : 0);
    for (const auto group :
         {buffer_hooks(), debug_hooks(), dispatch_hooks(), shader_hooks(), texture_hooks()}) {
        for (const Hook& hook : group) {
            if (hook.name == name) {
                return hook.function;
            }
        }
    }
    return driver_function(wanted);
}

} // namespace

void* driver_function(const char* name) {
    return get_driver_function(name);
}

} // namespace inspector::opengl

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): libglvnd's name.
extern "C" __attribute__((visibility("default"))) EGLBoolean
__egl_Main(uint32_t version, const __EGLapiExports* exports, __EGLvendorInfo* vendor,
           __EGLapiImports* imports) {
    uv_lib_t mesa{};
    void* start = nullptr;
    if (uv_dlopen("libEGL_mesa.so.0", &mesa) != 0 || uv_dlsym(&mesa, "__egl_Main", &start) != 0 ||
        reinterpret_cast<__PFNEGLMAINPROC>(start)(version, exports, vendor, imports) != EGL_TRUE) {
        return EGL_FALSE;
    }
    inspector::opengl::get_driver_function =
        std::exchange(imports->getProcAddress, inspector::opengl::get_function);
    return EGL_TRUE;
}
