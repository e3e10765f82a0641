// What a compiled shader says about itself, without being run.
#pragma once

#include <vulkan/vulkan.h>

#include <map>
#include <string>
#include <vector>

namespace judge {

// A buffer or a texel buffer that the shader declares.
struct Resource {
    std::string name;
    bool is_read = false;
    bool is_written = false;
};

struct Shader {
    Shader() = default;
    explicit Shader(std::vector<uint32_t> spirv);

    std::vector<uint32_t> words;
    VkExtent3D group_size{};                                     // Zeros if it is not known.
    std::map<std::pair<uint32_t, uint32_t>, Resource> resources; // By set and binding.
    bool reads_push_constants = false;
};

} // namespace judge
