#include "tests/judge/setup.hpp"

#include "tools/inspector/switches.hpp"

#include <fstream>

namespace judge {

Setup& setup() {
    static Setup setup;
    return setup;
}

std::filesystem::path shader_caches() {
    return setup().scratch / "shader_caches";
}

std::string width_in(const process::Environment& environment) {
    const auto width = environment.find("LP_NATIVE_VECTOR_WIDTH");
    return width != environment.end() ? width->second : "";
}

void prepare(const Settings& settings, const std::string& name) {
    Setup& state = setup();
    state.settings = settings;
    state.random.seed(settings.seed);
    state.scratch = make_scratch(name);
    std::filesystem::create_directory(shader_caches());
    state.prepare(settings);
    state.environment.erase("VKW_PRINTF");
}

int random_between(int low, int high) {
    return low + static_cast<int>(setup().random() % static_cast<unsigned>(high - low + 1));
}

namespace {

std::filesystem::path log_of(const Layers& layers) {
    return layers.scratch / "calls.jsonl";
}

} // namespace

process::Command traced(const Layers& layers, std::vector<std::string> words,
                        process::Environment extra_environment) {
    extra_environment[inspector::log_variable] = log_of(layers).string();
    if (layers.is_lavapipe) {
        // One for each width of subgroup, since the width is no part of an entry's key.
        extra_environment["MESA_SHADER_CACHE_DISABLE"] = "false";
        extra_environment["MESA_SHADER_CACHE_DIR"] =
            (shader_caches() / width_in(extra_environment)).string();
    }
    process::Command command = layers.command(std::move(words), std::move(extra_environment));
    command.time_limit = std::chrono::seconds{setup().settings.seconds};
    command.output_limit = std::size_t{16} << 20;
    command.grace = {}; // It may ignore the signal, and must not outlast the check.
    return command;
}

Trace trace_of(const Layers& layers, process::Outcome outcome) {
    Trace result{.outcome = std::move(outcome)};
    if (result.outcome.ending == process::Ending::exited) {
        std::ifstream file{log_of(layers)};
        for (std::string line; std::getline(file, line);) {
            result.calls.push_back(Json::parse(line));
        }
    }
    inspection::discard(log_of(layers));
    return result;
}

} // namespace judge
