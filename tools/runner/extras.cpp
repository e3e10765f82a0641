#include "tools/runner/extras.hpp"

#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <set>

namespace runner {

std::optional<std::string> provide_packages(const Chapter& chapter) {
    const auto is_ready = [&] {
        return chapter.needs.empty() ||
               std::filesystem::exists(std::filesystem::path{toolchain::build_dir} / "extras" /
                                       chapter.needs);
    };
    const auto look_again = [] { process::capture({{toolchain::cmake, toolchain::build_dir}}); };
    static std::set<std::string> offered; // Once a command is enough.
    if (!is_ready() && offered.insert(chapter.needs).second) {
        look_again(); // The student may have installed them by hand.
        if (!is_ready()) {
            process::run_attached(
                {{"bash", fmt::format("{}/tools/setup/install", toolchain::source_dir),
                  chapter.needs}});
            look_again();
        }
    }
    if (is_ready()) {
        return std::nullopt;
    }
    return fmt::format(
        "chapter {} needs packages that are not installed. book/setup.md lists them.", chapter.id);
}

} // namespace runner
