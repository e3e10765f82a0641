// findings.json: what each kind of finding means. The book's list is made from the same file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inspection {

struct Kind {
    std::string id;
    std::string title;
    std::string why; // It breaks, and on which hardware.
    std::string fix;
    std::string chapter; // Such as "10", or empty for the page on `inspect`.
    std::string section;
    bool is_unchecked = false;      // It is no mistake, but a gap in what was looked at.
    bool is_drawn = false;          // The picture of accesses shows it.
    bool spares_results = false;    // A right answer beside it is no luck.
    std::vector<std::string> rules; // Parts of the IDs of the validation messages that it explains.
};

const std::vector<Kind>& catalogue();

// Null for an id that is not in the catalogue.
const Kind* kind_named(std::string_view id);

// The first that explains this message of validation's. The last explains all.
const Kind& kind_of_rule(std::string_view rule);

} // namespace inspection
