#include "common/made_up.hpp"

#include "common/error.hpp"

#include <fmt/format.h>

#include <charconv>

namespace vkw {
namespace {

// The letters of `alphabet` stand for the bits from the lowest up, as Vulkan numbers them.
VkFlags flags_from_letters(std::string_view letters, std::string_view alphabet) {
    VkFlags flags = 0;
    for (const char letter : letters) {
        const auto bit = alphabet.find(letter);
        if (bit == std::string_view::npos) {
            throw SetupError{
                fmt::format("\"{}\" may hold only the letters {}.", letters, alphabet)};
        }
        flags |= 1U << bit;
    }
    return flags;
}

} // namespace

std::vector<VkQueueFamilyProperties> made_up_families(std::span<const std::string> words) {
    std::vector<VkQueueFamilyProperties> families;
    for (const std::string_view word : words) {
        const auto digits = std::min(word.find_first_of("0123456789"), word.size());
        VkQueueFamilyProperties family{.queueFlags =
                                           flags_from_letters(word.substr(0, digits), "GCT")};
        const char* const last = word.data() + word.size();
        if (std::from_chars(word.data() + digits, last, family.queueCount).ptr != last ||
            family.queueCount == 0) {
            throw SetupError{
                fmt::format("\"{}\" must end in a count of queues, as GCT16 does.", word)};
        }
        families.push_back(family);
    }
    return families;
}

VkMemoryPropertyFlags made_up_memory_flags(std::string_view letters) {
    return letters == "0" ? 0 : flags_from_letters(letters, "DVCK");
}

VkPhysicalDeviceMemoryProperties made_up_memory(std::span<const std::string> words) {
    if (words.size() > VK_MAX_MEMORY_TYPES) {
        throw SetupError{fmt::format("a device has {} memory types at most.", VK_MAX_MEMORY_TYPES)};
    }
    VkPhysicalDeviceMemoryProperties memory{.memoryHeapCount = 1, .memoryHeaps{{.size = 1U << 30}}};
    for (const std::string& word : words) {
        memory.memoryTypes[memory.memoryTypeCount++].propertyFlags = made_up_memory_flags(word);
    }
    return memory;
}

} // namespace vkw
