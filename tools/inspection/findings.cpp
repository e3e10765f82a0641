#include "tools/inspection/findings.hpp"

#include "tools/inspection/text.hpp"
#include "tools/inspector/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace inspection {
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

class Reader {
public:
    explicit Reader(std::string_view log) {
        std::string validation;
        for (const std::string& line : split(log, "\n")) {
            // It may start in mid-line, if another thread was writing a long message.
            const std::string_view record = after(line, inspector::record_mark);
            validation.append(before(line, inspector::record_mark)) += '\n';
            if (!record.empty()) {
                add_validation(std::exchange(validation, {}));
                add_record(split(record, "\t"));
            }
        }
        add_validation(validation);
    }

    std::vector<std::pair<std::string, Finding>> findings; // Each with what it is folded by.
    bool has_events_or_images = false;

private:
    void add(const std::string& key, Finding finding) {
        const auto known =
            std::ranges::find(findings, key, [](const auto& each) { return each.first; });
        if (known == findings.end()) {
            findings.emplace_back(key, std::move(finding));
        } else if (!finding.rule.empty()) {
            ++known->second.count;
        }
    }

    // Layer 1.3.239 writes an error on one line and 1.4 on several, but both have these marks.
    void add_validation(std::string_view log) {
        constexpr std::string_view start = "Validation Error: [ ";
        constexpr std::string_view quote = "The Vulkan spec states:";
        for (log = after(log, start); !log.empty(); log = after(log, start)) {
            const auto entry = before(before(before(log, start), "\n    Objects: "), "\nObjects: ");
            auto body = after(entry, "MessageID = 0x");
            body.remove_prefix(std::min(body.find_first_not_of("0123456789abcdef"), body.size()));
            body.remove_prefix(std::min(body.find_first_not_of(" |\n"), body.size()));
            const std::string rule = one_line(before(entry, " ]"));
            if (rule.ends_with("-state-timeout")) {
                continue; // The layer lost a race with itself, between two threads.
            }
            std::string message = one_line(before(body, quote));
            for (std::size_t bar = 0; (bar = message.find("|SYNC", bar)) != std::string::npos;) {
                message.replace(bar, 1, " | "); // So that a long run of flags can be wrapped.
            }
            add(rule, {&kind_of_rule(rule), message, rule,
                       one_line(before(after(body, quote), "(https://"))});
        }
    }

    void add_record(const std::vector<std::string>& fields) {
        has_events_or_images |= !fields.empty() && fields[0] == inspector::events_or_images;
        const Kind* const kind = fields.size() >= 2 ? kind_named(fields[0]) : nullptr;
        if (kind == nullptr) {
            return;
        }
        const std::string key = fields[0] + fields[1];
        if (fields.size() == 2) {
            std::erase_if(findings, [&](const auto& each) { return each.first == key; });
            return;
        }
        std::string message = excerpt(fields[2], 1000);
        for (std::size_t i = 3; i < fields.size(); ++i) {
            message += '\n' + excerpt(fields[i], 1000);
        }
        add(key, {kind, message});
    }
};

} // namespace

std::vector<Finding> findings_of(const process::Outcome& outcome) {
    const Reader reader{outcome.side};
    std::vector<Finding> findings;
    for (const auto& [key, finding] : reader.findings) {
        // Each process of a script makes its own report.
        const auto is_same = [&, &finding = finding](const Finding& each) {
            return each.kind == finding.kind && each.message == finding.message;
        };
        if (std::ranges::none_of(findings, is_same)) {
            findings.push_back(finding);
        }
    }
    // Validation takes a shader to touch all that is bound, and 1.3.239 takes a fill for a copy.
    // Where the inspector followed the whole run, its word on hazards stands alone.
    const bool inspector_saw_all =
        outcome.succeeded() && contains(outcome.side, inspector::record_mark) &&
        !reader.has_events_or_images &&
        std::ranges::none_of(findings, [](const Finding& each) { return each.kind->is_unchecked; });
    std::erase_if(findings, [&](const Finding& each) {
        return (each.kind->id == "hazard" && !each.rule.empty() && inspector_saw_all) ||
               (each.kind->id == "never-destroyed" && !outcome.succeeded());
    });
    // A cause goes before what follows from it, although it may be noticed later.
    std::ranges::stable_sort(findings, {}, [](const Finding& each) {
        const std::string& id = each.kind->id;
        return each.kind->is_unchecked   ? 3
               : id == "never-destroyed" ? 2
               : id == "fresh-memory"    ? 1
                                         : 0;
    });
    return findings;
}

std::string explain(const Finding& finding) {
    const Kind& kind = *finding.kind;
    std::string text = finding.rule.empty() ? finding.message
                                            : fmt::format("Validation reports {}:\n{}",
                                                          finding.rule, finding.message);
    if (finding.count > 1) {
        text += fmt::format(" ({}{} more like it.)", finding.count - 1,
                            finding.count >= most_repeats ? " or" : "");
    }
    if (kind.rules.empty() && !finding.quotation.empty()) {
        text += "\nThe rule: " + finding.quotation;
    }
    if (contains(finding.message, "SYNC_COPY_TRANSFER_WRITE") &&
        (contains(finding.message, "vkCmdFillBuffer") ||
         contains(finding.message, "vkCmdUpdateBuffer"))) {
        text += "\nThis version of validation takes a fill or an update for a copy, although its "
                "stage is CLEAR. Name ALL_TRANSFER, which every version accepts.";
    }
    return fmt::format(
        "{}\n \nWhy: {}\nFix: {}\nSee: {}, \"{}\". The finding's id is {}.", text, kind.why,
        kind.fix, kind.chapter.empty() ? "the book's page on inspect" : "chapter " + kind.chapter,
        kind.section, kind.id);
}

} // namespace inspection
