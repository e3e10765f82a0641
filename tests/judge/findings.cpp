#include "tests/judge/findings.hpp"

#include "tests/judge/text.hpp"

#include <fmt/format.h>

namespace judge {
namespace {

std::string_view before(std::string_view text, std::string_view mark) {
    return text.substr(0, text.find(mark));
}

std::string_view after(std::string_view text, std::string_view mark) {
    const auto at = text.find(mark);
    return at == std::string_view::npos ? std::string_view{} : text.substr(at + mark.size());
}

std::string one_line(std::string_view text) {
    std::string line;
    for (const std::string& word : words_of(text)) {
        line += (line.empty() ? "" : " ") + word;
    }
    return excerpt(line, 520);
}

// The layer's own words for a hazard are hard going.
std::string_view in_plain_words(std::string_view id) {
    if (id == "SYNC-HAZARD-READ-AFTER-WRITE") {
        return "\nIn short: a command reads what an earlier one writes. It needs a barrier whose "
               "source names that write, and whose destination names this read.";
    }
    if (id == "SYNC-HAZARD-WRITE-AFTER-WRITE") {
        return "\nIn short: two commands write the same bytes. They need a barrier with a write in "
               "its source, and a write in its destination too.";
    }
    if (id == "SYNC-HAZARD-WRITE-AFTER-READ") {
        return "\nIn short: a command overwrites what an earlier one may still be reading. It "
               "needs "
               "a barrier from the reader's stage to the writer's.";
    }
    return "";
}

} // namespace

// Layer 1.3.239 writes an error on one line and 1.4 on several, but both have these marks.
std::vector<Finding> parse_findings(std::string_view log) {
    constexpr std::string_view start = "Validation Error: [ ";
    constexpr std::string_view quote = "The Vulkan spec states:";
    std::vector<Finding> findings;
    for (log = after(log, start); !log.empty(); log = after(log, start)) {
        const auto entry = before(before(before(log, start), "\n    Objects: "), "\nObjects: ");
        auto body = after(entry, "MessageID = 0x");
        body.remove_prefix(std::min(body.find_first_not_of("0123456789abcdef"), body.size()));
        body.remove_prefix(std::min(body.find_first_not_of(" |\n"), body.size()));
        findings.push_back({.id = one_line(before(entry, " ]")),
                            .message = one_line(before(body, quote)),
                            .rule = one_line(before(after(body, quote), "(https://"))});
    }
    return findings;
}

std::string describe(const std::vector<Finding>& findings) {
    const Finding& first = findings.front();
    std::string text = fmt::format("{}\n{}{}", first.id, first.message, in_plain_words(first.id));
    if (contains(first.message, "SYNC_COPY_TRANSFER_WRITE") &&
        (contains(first.message, "vkCmdFillBuffer") ||
         contains(first.message, "vkCmdUpdateBuffer"))) {
        text += "\nThis version of validation takes a fill or an update for a copy, although its "
                "stage is CLEAR. Name ALL_TRANSFER, which every version accepts.";
    }
    if (!first.rule.empty()) {
        text += "\nThe rule: " + first.rule;
    }
    if (findings.size() > 1) {
        text += fmt::format("\n({} more after it. Fix the first: the rest often follow from it.)",
                            findings.size() - 1);
    }
    return text;
}

} // namespace judge
