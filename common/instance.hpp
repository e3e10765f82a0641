/// \file
/// The instance and its validation. Taught in \ref ch01.
#pragma once

#include "common/error.hpp"
#include "common/handle.hpp"
#include "common/program.hpp"

#include <string_view>
#include <vector>

namespace vkw {

/// A Vulkan 1.3 instance. In a debug build it is validated, and the first error ends the program.
struct Instance {
    Instance();

    Handle<VkInstance> handle;                  ///< The instance itself.
    Handle<VkDebugUtilsMessengerEXT> messenger; ///< Hears validation. Null in a release build.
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

/// Whether a list of extensions has one called `name`.
bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name);

} // namespace vkw
