#include "tools/runner/build.hpp"
#include "tools/runner/commands.hpp"
#include "tools/runner/extras.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

namespace runner {

int test_command(const Course& course, const std::vector<std::string>& ctest_arguments) {
    std::optional<std::string> left_out;
    std::optional<std::string> too_new;
    for (const Chapter& chapter : course) {
        if (const auto missing = provide_packages(chapter)) {
            (is_beyond_the_toolchain(chapter) ? too_new : left_out) = missing;
        }
    }
    // The shell is only there to send the build's chatter to standard error.
    const process::Command build_all{
        {"sh", "-c", R"(exec "$0" -C "$1" >&2)", toolchain::ninja, toolchain::build_dir}};
    if (const Lock lock = lock_the_build(); !process::run_attached(build_all).succeeded()) {
        fmt::print(stderr, "The suite does not build.\n");
        return toolchain::failed;
    }
    process::Command suite{{toolchain::ctest, "--test-dir", toolchain::build_dir,
                            "--output-on-failure", "--no-tests=error", "--parallel",
                            std::to_string(toolchain::cores())}};
    suite.words.insert(suite.words.end(), ctest_arguments.begin(), ctest_arguments.end());
    if (!process::run_attached(suite).succeeded()) {
        return toolchain::failed;
    }
    if (too_new) { // Nothing is wrong with this machine, so the status says nothing of it.
        fmt::print("Not tested: {}\n", *too_new);
    }
    if (left_out) {
        fmt::print("Skipped: {} {}\n", *left_out, toolchain::see_the_doctor);
        return toolchain::skipped;
    }
    if (!toolchain::has_lavapipe()) {
        fmt::print("Skipped: without lavapipe, the wrong answers were not run. {}\n",
                   toolchain::see_the_doctor);
        return toolchain::skipped;
    }
    return toolchain::passed;
}

} // namespace runner
