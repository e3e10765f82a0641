#include "common/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace vkw {
namespace {

struct Explanation {
    VkResult result;
    const char* name;
    const char* advice;
    bool blames_setup = false;
};

constexpr std::array explanations{
    Explanation{VK_SUCCESS, "VK_SUCCESS", ""},
    Explanation{VK_NOT_READY, "VK_NOT_READY",
                "The work has not finished yet. That is an answer, not an error: test for it."},
    Explanation{VK_TIMEOUT, "VK_TIMEOUT",
                "The wait ran out of time. Was the work submitted, and with this fence?"},
    Explanation{VK_INCOMPLETE, "VK_INCOMPLETE",
                "The array was too short for the whole list. Ask for the count first."},
    Explanation{VK_ERROR_OUT_OF_HOST_MEMORY, "VK_ERROR_OUT_OF_HOST_MEMORY",
                "The CPU's memory ran out. Try a smaller input."},
    Explanation{VK_ERROR_OUT_OF_DEVICE_MEMORY, "VK_ERROR_OUT_OF_DEVICE_MEMORY",
                "The device's memory ran out. Try a smaller input."},
    Explanation{VK_ERROR_INITIALIZATION_FAILED, "VK_ERROR_INITIALIZATION_FAILED",
                "The driver could not start. Install one that needs no GPU: lavapipe "
                "(Debian: mesa-vulkan-drivers).",
                true},
    Explanation{VK_ERROR_DEVICE_LOST, "VK_ERROR_DEVICE_LOST",
                "The device gave up. Look for a shader that never ends or indexes out of range."},
    Explanation{VK_ERROR_MEMORY_MAP_FAILED, "VK_ERROR_MEMORY_MAP_FAILED",
                "The memory could not be mapped. Is its type host-visible?"},
    Explanation{VK_ERROR_LAYER_NOT_PRESENT, "VK_ERROR_LAYER_NOT_PRESENT",
                "A layer is not installed, or its name is wrong. Install "
                "VK_LAYER_KHRONOS_validation (Debian: vulkan-validationlayers).",
                true},
    Explanation{VK_ERROR_EXTENSION_NOT_PRESENT, "VK_ERROR_EXTENSION_NOT_PRESENT",
                "An extension is not on offer. List the extensions before you enable one."},
    Explanation{VK_ERROR_FEATURE_NOT_PRESENT, "VK_ERROR_FEATURE_NOT_PRESENT",
                "The device lacks a feature. Query the features before you enable one."},
    Explanation{VK_ERROR_INCOMPATIBLE_DRIVER, "VK_ERROR_INCOMPATIBLE_DRIVER",
                "No Vulkan driver was found. Install one that needs no GPU: lavapipe "
                "(Debian: mesa-vulkan-drivers).",
                true},
    Explanation{VK_ERROR_TOO_MANY_OBJECTS, "VK_ERROR_TOO_MANY_OBJECTS",
                "The device allows no more objects of this kind. Share allocations."},
    Explanation{VK_ERROR_FRAGMENTED_POOL, "VK_ERROR_FRAGMENTED_POOL",
                "The pool's free space is in pieces. Reset the pool, or make another."},
    Explanation{VK_ERROR_OUT_OF_POOL_MEMORY, "VK_ERROR_OUT_OF_POOL_MEMORY",
                "The pool is too small. Count every set, and every descriptor in every set."},
};

Explanation explain(VkResult result) {
    const auto* found = std::ranges::find(explanations, result, &Explanation::result);
    if (found == explanations.end()) {
        return {result, nullptr, "Look the number up under \"Return Codes\" in the specification."};
    }
    return *found;
}

} // namespace

std::string result_name(VkResult result) {
    const char* name = explain(result).name;
    return name != nullptr ? name : fmt::format("VkResult {}", static_cast<int>(result));
}

void check(VkResult result, const char* call, const char* file, int line) {
    if (result == VK_SUCCESS) {
        return;
    }
    const std::string_view text = call;
    const Explanation explanation = explain(result);
    const auto message =
        fmt::format("{} returned {} at {}:{}\n  {}", text.substr(0, text.find('(')),
                    result_name(result), file, line, explanation.advice);
    if (explanation.blames_setup) {
        throw SetupError{message + " ./workbook doctor says more."};
    }
    throw Error{message};
}

} // namespace vkw
