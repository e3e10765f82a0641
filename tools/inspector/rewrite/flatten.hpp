// Makes one function of a shader, with its specialization constants fixed. After that, each access
// and each barrier is an instruction of its own, and each array has a known length.
#pragma once

#include "tools/inspector/rewrite/sources.hpp"

#include <set>
#include <unordered_map>

namespace inspector::trace {

// The bits of each constant that the pipeline sets, by its constant_id.
using Specialization = std::unordered_map<uint32_t, Words>;

struct Flat {
    Sources sources;
    Code code;
    std::set<Id> returns; // An OpUndef with one of these ids stands where `main` returned early.
};

Flat flatten(const Words& spirv, const std::string& entry_point,
             const Specialization& specialization);

} // namespace inspector::trace
