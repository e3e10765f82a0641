// What the inspector's tests share.
#pragma once

#include "tests/unit/support.hpp"
#include "tools/inspection/findings.hpp"
#include "tools/inspection/text.hpp"

#include <nlohmann/json.hpp>

namespace support {

inline std::string cases_program() {
    return toolchain::program_of("cases");
}

inline std::string inspect_program() {
    return std::string{toolchain::build_dir} + "/bin/inspect";
}

struct Inspected {
    process::Outcome outcome;
    nlohmann::json report;
    nlohmann::json findings;
    std::vector<std::string> ids;
};

inline Inspected inspect(std::vector<std::string> words, const process::Environment& changes = {}) {
    const Folder folder;
    const std::string report = folder.write("report.json", "");
    words.insert(words.begin(), {inspect_program(), "--json", report});
    Inspected result{run(words, changes)};
    if (const std::string text = read(report); !text.empty()) {
        result.report = nlohmann::json::parse(text);
        result.findings = result.report.at("findings");
    }
    for (const auto& finding : result.findings) {
        result.ids.push_back(finding.at("id"));
    }
    return result;
}

} // namespace support
