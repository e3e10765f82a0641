// What each recorded command does to memory, given the state that earlier commands set.
#pragma once

#include "tests/judge/objects.hpp"

namespace judge {

struct Access {
    Range range;
    bool is_write = false;
    std::string place; // For a message, such as "binding 1 (Output)".
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_MAX_ENUM; // For a shader's access.
    VkFormat view_format = VK_FORMAT_UNDEFINED;          // For a texel buffer.
};

// A dispatch, a transfer or a barrier.
struct Step {
    Json command;
    std::vector<Access> accesses;         // Its reads, then its writes.
    std::shared_ptr<const Shader> shader; // Never null for a dispatch.
    std::vector<int> pushed;              // The bytes pushed for a dispatch, or -1 where none was.

    [[nodiscard]] bool is_dispatch() const { return shader != nullptr; }

    // Whether one of its push constants is this float.
    [[nodiscard]] bool was_pushed(double number) const;

    // Whether it reads something that `earlier` writes.
    [[nodiscard]] bool reads_from(const Step& earlier) const;
};

// A shader is taken to touch all of each range that it loads from or stores to.
std::vector<Step> steps_of(const std::vector<Json>& commands, const Objects& objects);

} // namespace judge
