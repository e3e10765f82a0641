#include "tools/inspector/trace/counts.hpp"

#include "tools/inspector/trace/traffic.hpp"
#include "tools/inspector/trace/words.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace inspector::trace {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_listed = 4096;
constexpr std::array kinds{"global_reads", "global_writes", "shared_reads", "shared_writes"};

std::string text_of(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Without a Json object, since thousands of those would take longer than the dispatch.
std::string describe_access(const Dispatch& dispatch, Time time) {
    const Variable& variable = dispatch.variable_at(time);
    const bool has_binding = variable.space != Space::shared && !variable.is_pointer;
    return fmt::format(
        R"({{"binding":{},"element":{},"invocation":{},"offset":{},"reads":{},"writes":{}}})",
        has_binding ? std::to_string(variable.binding) : "null",
        text_of(element_name(dispatch, time)), dispatch.at(time).invocation,
        dispatch.at(time).offset, dispatch.site_at(time).reads, dispatch.site_at(time).writes);
}

} // namespace

std::string counts_of(const Dispatch& dispatch) {
    const Traffic traffic = traffic_of(dispatch);
    Json counts{{"command", dispatch.command},
                {"group_size", dispatch.group_size},
                {"groups", uint64_t{dispatch.groups_x} * dispatch.groups_y},
                {"transactions", traffic.transactions},
                {"bank_conflicts", traffic.bank_conflicts}};
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        counts[kinds[kind]] = {{"total", traffic.total[kind]},
                               {"most_in_a_group", traffic.most_in_a_group[kind]},
                               {"most_in_an_invocation", traffic.most_in_an_invocation[kind]}};
    }
    if (traffic.accesses.empty() || traffic.accesses.size() > most_listed) {
        return text_of(counts);
    }
    std::string listed;
    for (const Time time : traffic.accesses) {
        listed += (listed.empty() ? "" : ",") + describe_access(dispatch, time);
    }
    return fmt::format(R"({{"accesses":[{}],{})", listed, text_of(counts).substr(1));
}

} // namespace inspector::trace
