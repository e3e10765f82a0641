#include "tests/judge/verdict.hpp"

#include "tests/catch.hpp"
#include "tests/judge/text.hpp"

namespace judge {

Verdict& verdict() {
    static Verdict verdict;
    return verdict;
}

Verdict partly_checked() {
    return {toolchain::skipped, "partly checked",
            "The inspector would not load, so only output and validation were judged, as far as "
            "the check could go without it. That is not a pass. Remove the build folder and check "
            "again."};
}

void conclude(Verdict ending) {
    ending.input = verdict().input;
    ending.repeat = verdict().repeat;
    ending.picture = verdict().picture;
    verdict() = std::move(ending);
    FAIL(verdict().headline);
    std::abort(); // FAIL throws.
}

std::string describe(const Verdict& verdict, const std::string& name) {
    if (verdict.status == toolchain::passed) {
        return fmt::format("✓ {}: {}\n", name, verdict.headline);
    }
    const bool failed = verdict.status == toolchain::failed;
    const char* const mark = failed ? "✗" : (verdict.status == toolchain::skipped ? "–" : "!");
    std::string text =
        fmt::format("{} {}: {}\n\n{}", mark, name, verdict.headline, paragraphs(verdict.detail));
    if (failed && !verdict.input.empty()) {
        text += fmt::format("\n  Input:  {}\n  Repeat: {}\n", verdict.input, verdict.repeat);
    }
    if (failed && !verdict.picture.empty()) {
        text += fmt::format("  Who touched what: {}\n", verdict.picture);
    }
    return text;
}

} // namespace judge
