/// \file
/// The instance and its validation. Taught in \ref ch01.
#pragma once

#include "common/error.hpp"
#include "common/handle.hpp"
#include "common/program.hpp"

#include <string_view>
#include <vector>

namespace vkw {

/// How closely the validation layer watches a program.
enum class Validation {
    off,          ///< Not at all, as in a release build.
    on,           ///< The first error ends the program.
    shader_printf ///< The same, and shaders can print. See \ref ch16.
};

/// A Vulkan 1.3 instance.
struct Instance {
    /// Validated in a debug build. With `VKW_PRINTF=1` in the environment, shaders can print.
    Instance();

    /// Validated as you say.
    explicit Instance(Validation validation, std::vector<const char*> extensions = {});

    /// Validated as usual, and with these extensions too.
    explicit Instance(std::vector<const char*> extensions);

    /// Takes over an instance that you made, and its messenger.
    Instance(Handle<VkInstance> made, Handle<VkDebugUtilsMessengerEXT> its_messenger);

    Handle<VkInstance> handle;                  ///< The instance itself.
    Handle<VkDebugUtilsMessengerEXT> messenger; ///< Hears validation. Null if that is off.
};

/// Count-then-fetch. Calls `function(arguments..., &count, array)` until it has the whole list.
template <typename T, typename Function, typename... Arguments>
std::vector<T> enumerate(Function function, const Arguments&... arguments) {
    std::vector<T> items;
    VkResult enumeration = VK_INCOMPLETE;
    while (enumeration == VK_INCOMPLETE) {
        uint32_t count = 0;
        VKW_CHECK(function(arguments..., &count, nullptr));
        items.resize(count);
        enumeration = function(arguments..., &count, items.data());
        items.resize(count);
    }
    VKW_CHECK(enumeration);
    return items;
}

/// Every physical device. Throws a SetupError if there is none.
std::vector<VkPhysicalDevice> physical_devices(VkInstance instance);

/// The first device with all of Vulkan 1.3 that `--device` allows.
/// Throws a SetupError if there is none.
VkPhysicalDevice first_allowed_device(VkInstance instance, const Options& options);

/// What a shader printed, without the words that the layer puts before it. See \ref ch16.
std::string_view printed_by_shader(std::string_view message);

/// Whether a list of extensions has one called `name`.
bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name);

} // namespace vkw
