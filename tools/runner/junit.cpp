#include "tools/runner/junit.hpp"

#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace runner {
namespace {

// A verdict quotes the student's output, which may be any bytes at all.
std::string escaped(const std::string& bytes) {
    using Json = nlohmann::json;
    const std::string utf8 =
        Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace));
    std::string text;
    for (const char letter : utf8) {
        if (std::string_view{"<>&\"'"}.find(letter) != std::string_view::npos) {
            text += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            text += static_cast<unsigned char>(letter) < ' ' && letter != '\n' ? '?' : letter;
        }
    }
    return text;
}

const char* element_for(int status) {
    return status == toolchain::failed ? "failure"
                                       : (status == toolchain::skipped ? "skipped" : "error");
}

} // namespace

std::string junit_report(const std::vector<Result>& results, unsigned seed) {
    const auto count = [&](int status) {
        return std::ranges::count(results, status, &Result::status);
    };
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuite name=\"workbook\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
        "  <properties><property name=\"seed\" value=\"{}\"/></properties>\n",
        results.size(), count(toolchain::failed), count(toolchain::broken),
        count(toolchain::skipped), seed);
    for (const Result& result : results) {
        xml += fmt::format(R"(  <testcase classname="{}" name="{}">)", result.chapter, result.name);
        if (result.status != toolchain::passed) {
            xml += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", element_for(result.status),
                               escaped(result.text.substr(0, result.text.find('\n'))),
                               escaped(result.text));
        }
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n";
}

} // namespace runner
