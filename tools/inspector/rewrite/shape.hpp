// How a variable's type lies in memory, and what its parts are called.
#pragma once

#include "tools/inspector/shader/module.hpp"

#include <memory>

namespace inspector::trace {

struct Shape;
using SharedShape = std::shared_ptr<const Shape>;

struct Member {
    std::string name;
    uint32_t offset = 0;
    bool is_coherent = false;
    SharedShape shape;
};

struct Shape {
    enum Kind { scalar, vector, matrix, array, structure };
    Kind kind = scalar;
    uint32_t size = 0;
    uint32_t count = 0; // 0 for an array whose length the descriptor decides.
    uint32_t stride = 0;
    SharedShape element;
    std::vector<Member> members;
};

// By the type's decorations. Where there are none, as in shared memory, it is packed.
SharedShape shape_of(const shader::Module& module, uint32_t type);

// `path` with a member's name after it.
std::string with_member(const std::string& path, const Shape& structure, std::size_t member);

// `path` with what leads to the least part that holds these bytes, such as "[7].position".
std::string name_at(std::string path, const Shape& shape, uint64_t offset, uint64_t size);

} // namespace inspector::trace
