#include "tools/inspection/counts.hpp"

#include "tools/inspection/text.hpp"

#include <fmt/format.h>

#include <fstream>

namespace inspection {

std::vector<Json> take_counts(const std::filesystem::path& file) {
    std::vector<Json> dispatches;
    std::ifstream lines{file};
    for (std::string line; std::getline(lines, line);) {
        // A crash may cut the last one short.
        if (Json counts = Json::parse(line, nullptr, false); counts.is_object()) {
            dispatches.push_back(std::move(counts));
        }
    }
    discard(file);
    return dispatches;
}

std::string table_of(const std::vector<Json>& dispatches) {
    constexpr std::size_t most = 8;
    constexpr const char* row = "  {:<15}{:>12}{:>18}{:>24}\n";
    std::string text;
    for (std::size_t i = 0; i < std::min(dispatches.size(), most); ++i) {
        const Json& counts = dispatches[i];
        text += '\n' + counts["command"].get<std::string>() + '\n' +
                fmt::format(row, "", "in all", "most in a group", "most in an invocation");
        for (std::string kind :
             {"global_reads", "global_writes", "shared_reads", "shared_writes"}) {
            const Json& tally = counts[kind];
            std::ranges::replace(kind, '_', ' ');
            text += fmt::format(row, kind, tally["total"].dump(), tally["most_in_a_group"].dump(),
                                tally["most_in_an_invocation"].dump());
        }
        text += fmt::format("  {:<15}{:>12}\n  {:<15}{:>12}\n", "transactions",
                            counts["transactions"].dump(), "bank conflicts",
                            counts["bank_conflicts"].dump());
    }
    if (dispatches.size() > most) {
        text += fmt::format("\n(And {} more. --json has them all.)\n", dispatches.size() - most);
    }
    return text;
}

} // namespace inspection
