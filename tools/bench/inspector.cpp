// What the inspector costs: the same programs under validation alone, and under both layers.

#include "tools/inspection/findings.hpp"
#include "tools/inspection/layers.hpp"
#include "tools/platform/platform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace {

using Words = std::vector<std::string>;

struct Timing {
    std::vector<double> times;
    bool is_partly_checked = false;

    void add(const process::Command& command) {
        const auto start = std::chrono::steady_clock::now();
        const process::Outcome outcome = process::capture(command);
        const std::chrono::duration<double, std::milli> time =
            std::chrono::steady_clock::now() - start;
        times.push_back(time.count());
        const auto findings = inspection::findings_of(outcome);
        is_partly_checked = !findings.empty();
        if (!outcome.succeeded() || (is_partly_checked && !findings[0].kind->is_unchecked)) {
            throw std::runtime_error{command.words[0] + " did not run cleanly: " + outcome.err};
        }
    }

    double median() {
        std::ranges::sort(times);
        return times[times.size() / 2];
    }
};

void compare(const inspection::Layers& layers, const std::string& label, const std::string& target,
             Words words) {
    words.insert(words.begin(), toolchain::program_of(target));
    Timing alone;
    Timing both;
    for (int turn = 0; turn < 5; ++turn) { // In turns, so that a busy moment slows both.
        alone.add(layers.command(
            words, {{"VK_INSTANCE_LAYERS", inspection::validation_layer}, {"LD_PRELOAD", ""}}));
        both.add(layers.command(words));
    }
    // This is the most of any run so far, so the rows go from small to large.
    fmt::print("| {}{} | {:.0f} ms | {:.0f} ms | {:.1f} | {} MB |\n", label,
               both.is_partly_checked ? " (past the limit)" : "", alone.median(), both.median(),
               both.median() / alone.median(), platform::most_memory_of_a_child() / 1'000'000);
}

void measure(const inspection::Layers& layers) {
    const std::string numbers = layers.scratch / "numbers.txt";
    std::ofstream file{numbers};
    for (int i = 0; i < 65'521; ++i) {
        file << i % 1000 << '\n';
    }
    file.close();

    fmt::print("On {}:\n\n| Program | Validation alone | With the inspector | Ratio | Peak memory "
               "so far |\n"
               "|---|---|---|---|---|\n",
               layers.device["name"].get<std::string>());
    compare(layers, "06_record, 5 numbers", "solution06_record", {});
    for (const std::string name : {"06_record", "09_in_place", "10_copies", "14_tree_sum"}) {
        compare(layers, name + ", 65,521 numbers", "solution" + name, {numbers});
    }
    compare(layers, "Chapter 07, the same in 256 batches", "ch07_fences", {numbers, "256"});
    compare(layers, "12 MiB mapped", "bench_mapped", {"12"});
    compare(layers, "A tree sum of 2^20 invocations", "bench_tree", {"1"});
    compare(layers, "120 MiB mapped", "bench_mapped", {"120"});
    compare(layers, "A tree sum of 3 × 2^20", "bench_tree", {"3"});
    compare(layers, "A tree sum of 10 × 2^20", "bench_tree", {"10"});
}

} // namespace

int main() {
    try {
        inspection::Layers layers{.scratch = inspection::make_scratch("bench")};
        layers.prepare({});
        measure(layers);
        std::filesystem::remove_all(layers.scratch);
        return toolchain::passed;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return toolchain::broken;
    }
}
