// Makes a compute shader leave a record of each access and each barrier. A correct shader computes
// what it did before. In one that is not, a write out of range is skipped.
#pragma once

#include "tools/inspector/rewrite/flatten.hpp"
#include "tools/inspector/rewrite/record.hpp"

namespace inspector::trace {

struct Request {
    std::string entry_point = "main";
    Specialization specialization;
    Addresses addresses;
    Robustness robustness;
};

struct Rewritten {
    Words spirv;
    Plan plan;
};

// The module must be valid, and so is the result. Throws Unfollowed.
Rewritten rewrite(const Words& spirv, const Request& request);

} // namespace inspector::trace
