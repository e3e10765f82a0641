// ./workbook bench: runs chapters 22 to 29 with no layers, and each one's peer straight after it.

#include "common/context.hpp"
#include "tools/inspection/text.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

struct Kernel {
    const char* name;
    const char* chapter;
    int dimensions;    // The problem has its size to this power in elements.
    double bytes;      // The least that it moves for each.
    double operations; // For each, or in a product for each and for each step along a row.
    const char* job = name;
    const char* flag = nullptr;
};

constexpr auto kernels = std::to_array<Kernel>({
    {"add", "23_specialization", 1, 12, 1},
    {"reduce", "26_subgroups", 1, 4, 1},
    {"scan", "27_scan", 1, 8, 1},
    {"histogram", "25_atomics", 1, 1, 1},
    {"histogram_skewed", "25_atomics", 1, 1, 1, "histogram_skewed", "--skewed"},
    {"transpose", "24_coalescing", 2, 8, 0},
    {"sgemm", "28_matmul", 2, 12, 2},
    {"sgemm_large", "28_matmul", 2, 12, 2, "sgemm", "--last"},
    {"hgemm", "29_cooperative_matrices", 2, 8, 2},
});

// What a chapter or a peer printed.
struct Report {
    std::string size;
    Json steps = Json::array();
    bool is_right = true;
};

Report run(std::vector<std::string> words) {
    process::Command command{std::move(words)};
    std::erase_if(command.environment, [](const auto& each) {
        return each.first == "VK_INSTANCE_LAYERS" || each.first == "VK_LOADER_LAYERS_ENABLE";
    });
    const process::Outcome outcome = process::capture(command);
    if (outcome.ending == process::Ending::exited && outcome.code == toolchain::skipped) {
        throw vkw::Skip{outcome.err.substr(0, outcome.err.find('\n'))};
    }
    Report report;
    for (const std::string& line : inspection::split(outcome.out, "\n")) {
        const std::string label = line.substr(0, line.find(':'));
        const auto rest = inspection::words_of(line.substr(label.size()));
        if (label == "size") {
            report.size = rest.at(1);
        } else if (rest.size() > 2 && rest[2] == "ms") {
            report.steps.push_back({{"name", label}, {"ms", std::stod(rest[1])}});
            report.is_right &= rest.back() != "WRONG";
        }
    }
    if (report.steps.empty() || (report.is_right && !outcome.succeeded())) {
        throw vkw::Error{
            fmt::format("{} failed. {}", process::shell_text(command.words), outcome.err)};
    }
    return report;
}

std::string peers_for(const vkw::Context& gpu) {
    constexpr uint32_t nvidia = 0x10DE;
    if (gpu.properties.vendorID == nvidia) {
        const fs::path source = toolchain::source_dir;
        const std::string program = toolchain::tool("cuda_peers");
        fmt::print(stderr, "Building CUDA's peers…\n");
        const auto built = process::capture(
            {{"nvcc", "-O3", "-std=c++20", "-arch=native", "-I", source, "-o", program,
              source / "tools/bench/cuda_peers.cu", source / "common/workloads.cpp", "-lcublas"}});
        if (built.succeeded()) {
            return program;
        }
        fmt::print(stderr, "The peers will be CPU loops. nvcc: {}\n", built.err.substr(0, 400));
    }
    return toolchain::tool("cpu_peers");
}

class Bench {
public:
    explicit Bench(const vkw::Options& options) : is_quick_{options.has("--quick")} {
        const vkw::Context gpu{options, vkw::Instance{vkw::Validation::off}};
        VkPhysicalDeviceDriverProperties driver{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
        VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                        .pNext = &driver};
        vkGetPhysicalDeviceProperties2(gpu.physical_device, &all);
        device_ = options.device.empty() ? gpu.properties.deviceName : options.device;
        peers_ = peers_for(gpu);
        results = {{"device", gpu.properties.deviceName},
                   {"driver", fmt::format("{} {}", driver.driverName, driver.driverInfo)},
                   {"command", is_quick_ ? "./workbook bench --quick" : "./workbook bench"},
                   {"kernels", Json::array()},
                   {"skipped", Json::array()}};
    }

    void measure_the_ceiling() {
        const Report report = run_chapter("22_timestamps", {});
        const double ms = report.steps[0]["ms"];
        ceiling_ = 8 * std::stod(report.size) / ms / 1e6;
        is_right &= report.is_right;
        results["copy"] = {{"ms", ms}, {"gb_per_s", ceiling_}, {"steps", report.steps}};
        fmt::print(
            "{}, {}\nA copy moves {:.1f} GB/s.\n\n{:<17}{:>10}{:>11}{:>9}{:>11}{:>8}  peer\n",
            results["device"].get<std::string>(), results["driver"].get<std::string>(), ceiling_,
            "kernel", "size", "ms", "of copy", "peer's ms", "ratio");
    }

    void measure(const Kernel& kernel) try {
        std::vector<std::string> more;
        if (kernel.flag != nullptr) {
            more.emplace_back(kernel.flag);
        }
        if (kernel.name == std::string_view{"sgemm_large"}) { // Twice the side of the one before.
            more.insert(more.end(), {"--size", std::to_string(2 * last_size_)});
        }
        const Report ours = run_chapter(kernel.chapter, more);
        const Report peer = run({peers_, kernel.job, ours.size, is_quick_ ? "0" : "1000"});
        last_size_ = std::stoul(ours.size);
        const auto size = static_cast<double>(last_size_);
        const double elements = kernel.dimensions == 2 ? size * size : size;
        const double ms = ours.steps.back()["ms"];
        const double peer_ms = peer.steps[0]["ms"];
        const bool is_verified = ours.is_right && peer.is_right;
        is_right &= is_verified;
        results["kernels"].push_back(
            {{"name", kernel.name},
             {"ms", ms},
             {"peer", peer.steps[0]["name"]},
             {"peer_ms", peer_ms},
             {"verified", is_verified},
             {"size", last_size_},
             {"bytes", kernel.bytes * elements},
             {"operations", kernel.operations * elements * (kernel.dimensions == 2 ? size : 1)},
             {"steps", ours.steps}});
        fmt::print("{:<17}{:>10}{:>11.4f}{:>9.2f}{:>11.4f}{:>8.2f}  {}{}\n", kernel.name, ours.size,
                   ms, kernel.bytes * elements / ms / 1e6 / ceiling_, peer_ms, peer_ms / ms,
                   peer.steps[0]["name"].get<std::string>(), is_verified ? "" : "  WRONG");
        std::fflush(stdout);
    } catch (const vkw::Skip& reason) {
        results["skipped"].push_back({{"name", kernel.name}, {"reason", reason.what()}});
        fmt::print("{:<17}{}\n", kernel.name, reason.what());
    }

    Json results;
    bool is_right = true;

private:
    Report run_chapter(const std::string& chapter, std::vector<std::string> words) const {
        const std::string program = toolchain::program_of("ch" + chapter);
        if (!fs::exists(program)) {
            throw vkw::Skip{"skipped: its chapter needs a newer toolchain. See book/setup.md."};
        }
        words.insert(words.begin(), {program, "--bare", "--device", device_});
        if (is_quick_) {
            words.emplace_back("--quick");
        }
        return run(words);
    }

    bool is_quick_;
    std::string device_;
    std::string peers_;
    double ceiling_ = 0;
    std::size_t last_size_ = 0;
};

void bench(const vkw::Options& options) {
    const std::string path = options.text("--json", "");
    // Found out now, and without emptying a file that is there.
    if (options.has("--json") && !std::ofstream{path, std::ios::app}) {
        throw vkw::SetupError{"cannot write " + path + ". Name a file in a folder that exists."};
    }
    Bench all{options};
    all.measure_the_ceiling();
    for (const Kernel& kernel : kernels) {
        all.measure(kernel);
    }
    fmt::print("\nA ratio is our speed over the peer's. book/bench.md has the method.\n");
    if (options.has("--json") && !(std::ofstream{path} << all.results.dump(1) << '\n'
                                                       << std::flush)) {
        throw vkw::Error{"cannot write " + path + ". Is the disk full?"};
    }
    if (!all.is_right) {
        throw vkw::Error{"a result was wrong."};
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Times the kernels of chapters 22 to 29 beside their peers.",
                           {{"--quick", "Small inputs, and no warm-up"},
                            {"--json FILE", "Also write the results there"}}};
    return vkw::run(argc, argv, usage, bench);
}
