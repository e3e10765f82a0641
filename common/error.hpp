/// \file
/// Turns a failed Vulkan call into a message. Plumbing, explained in \ref ch01.
#pragma once

#include <vulkan/vulkan.h>

#include <stdexcept>
#include <string>

/// The helpers of the workbook. Each is a chapter's own code, tidied.
namespace vkw {

/// Something went wrong. vkw::run prints the message and exits with status 1.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The command line or the machine's set-up is wrong. vkw::run exits with status 2.
class SetupError : public Error {
public:
    using Error::Error;
};

/// This machine lacks a feature that the program needs. vkw::run says so, and exits with status 77.
class Skip : public Error {
public:
    using Error::Error;
};

/// The name of a result as the specification spells it, such as `VK_INCOMPLETE`.
std::string result_name(VkResult result);

/// Throws unless `result` is `VK_SUCCESS`. Use it through #VKW_CHECK.
void check(VkResult result, const char* call, const char* file, int line);

} // namespace vkw

/// Makes a Vulkan call. If it fails, throws its name, its result, its place and what to try.
// [check]
#define VKW_CHECK(call) ::vkw::check((call), #call, __FILE__, __LINE__)
// [check]
