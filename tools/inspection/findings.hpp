// What validation and the inspector said about one run, as one list.
#pragma once

#include "tools/inspection/catalogue.hpp"
#include "tools/process/process.hpp"

namespace inspection {

// Validation is told to fall silent about a rule after this many messages.
constexpr std::size_t most_repeats = 100;

struct Finding {
    const Kind* kind = nullptr;
    std::string message; // What happened, and where.
    std::string rule;    // If it is validation's: an ID such as VUID-vkDestroyDevice-device-00378,
    std::string quotation; // and the sentence of the specification, if it quotes one.
    std::size_t count = 1; // Of messages about the same rule.
};

// Mistakes in the order that they first occurred, then what was not checked.
std::vector<Finding> findings_of(const process::Outcome& outcome);

// What, where, why and what next. It is not yet wrapped, and lacks the kind's title.
std::string explain(const Finding& finding);

} // namespace inspection
