// What the inspector costs: the same programs under validation alone, and under both layers.

#include "tools/inspection/findings.hpp"
#include "tools/inspection/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace {

using Words = std::vector<std::string>;

double milliseconds_of(const process::Command& command) {
    const auto start = std::chrono::steady_clock::now();
    const process::Outcome outcome = process::capture(command);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (!outcome.succeeded() || !inspection::findings_of(outcome).empty()) {
        throw std::runtime_error{command.words[0] + " did not run cleanly: " + outcome.err};
    }
    return time.count();
}

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

// Prints one row, and returns the time that the inspector adds.
double compare(const inspection::Layers& layers, const std::string& label,
               const std::string& target, Words words) {
    words.insert(words.begin(), toolchain::program_of(target));
    const process::Command both = layers.command(words);
    const process::Command alone = layers.command(
        words, {{"VK_INSTANCE_LAYERS", inspection::validation_layer}, {"LD_PRELOAD", ""}});
    std::vector<double> alone_times;
    std::vector<double> both_times;
    for (int turn = 0; turn < 9; ++turn) { // In turns, so that a busy moment slows both.
        alone_times.push_back(milliseconds_of(alone));
        both_times.push_back(milliseconds_of(both));
    }
    const double without = median(alone_times);
    const double with = median(both_times);
    fmt::print("| {} | {:.0f} ms | {:.0f} ms | {:.2f} |\n", label, without, with, with / without);
    return with - without;
}

void measure(const inspection::Layers& layers) {
    const std::string numbers = layers.scratch / "numbers.txt";
    std::ofstream file{numbers};
    for (int i = 0; i < 65'521; ++i) {
        file << i % 1000 << '\n';
    }
    file.close();

    fmt::print("| Program | Validation alone | With the inspector | Ratio |\n|---|---|---|---|\n");
    compare(layers, "06_record, 5 numbers", "solution06_record", {});
    for (const std::string name : {"06_record", "09_in_place", "10_copies"}) {
        compare(layers, name + ", 65,521 numbers", "solution" + name, {numbers});
    }
    compare(layers, "Chapter 07, the same in 256 batches", "ch07_fences", {numbers, "256"});
    const double small = compare(layers, "12 MiB mapped", "bench_mapped", {"12"});
    const double large = compare(layers, "120 MiB mapped", "bench_mapped", {"120"});
    fmt::print("\nTen times the memory costs the inspector {:.1f} times as much, on {}.\n",
               large / small, layers.device["name"].get<std::string>());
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
