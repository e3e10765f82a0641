#include "tools/inspection/catalogue.hpp"

#include "tools/inspection/text.hpp"
#include "tools/toolchain/paths.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace inspection {

const std::vector<Kind>& catalogue() {
    static const std::vector<Kind> kinds = [] {
        const auto groups = nlohmann::json::parse(
            std::ifstream{std::string{toolchain::source_dir} + "/tools/inspection/findings.json"});
        std::vector<Kind> all;
        for (const auto& group : groups) {
            for (const auto& kind : group.at("findings")) {
                all.push_back({kind.at("id"), kind.at("title"), kind.at("why"), kind.at("fix"),
                               kind.value("chapter", ""), kind.at("read"),
                               kind.value("unchecked", false), kind.value("drawn", false),
                               kind.value("spares results", false),
                               kind.value("rules", std::vector<std::string>{})});
            }
        }
        return all;
    }();
    return kinds;
}

const Kind* kind_named(std::string_view id) {
    const auto found = std::ranges::find(catalogue(), id, &Kind::id);
    return found != catalogue().end() ? &*found : nullptr;
}

const Kind& kind_of_rule(std::string_view rule) {
    const auto found = std::ranges::find_if(catalogue(), [&](const Kind& kind) {
        return std::ranges::any_of(kind.rules,
                                   [&](const std::string& part) { return contains(rule, part); });
    });
    return found != catalogue().end() ? *found
                                      : *std::ranges::find(catalogue(), "validation", &Kind::id);
}

} // namespace inspection
