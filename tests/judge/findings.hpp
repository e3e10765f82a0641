// The validation layer's errors, read from its log.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct Finding {
    std::string id;      // Such as VUID-vkDestroyDevice-device-00378.
    std::string message; // What the layer saw.
    std::string rule;    // The sentence of the specification, if the layer quotes one.
};

// In the order that they occurred.
std::vector<Finding> parse_findings(std::string_view log);

// The first in full, since the rest often follow from it, and a count of the others.
std::string describe(const std::vector<Finding>& findings);

} // namespace judge
