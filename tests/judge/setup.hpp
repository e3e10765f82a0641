// The conditions under which a program is judged, and the proof that they hold.
#pragma once

#include "tools/toolchain/toolchain.hpp"

#include <nlohmann/json.hpp>

#include <random>

namespace judge {

using Json = nlohmann::json;

// What the command line asked for.
struct Settings {
    std::string program;
    std::string device;
    std::string validation_dir = toolchain::validation_dir;
    std::string inspector_dir = std::string{toolchain::build_dir} + "/inspector";
    uint32_t seed = 1;
    int seconds = 10;
};

struct Setup {
    Settings settings;
    std::filesystem::path scratch; // Holds the input of the latest run.
    process::Environment environment;
    Json device; // As the probe describes it.
    bool has_inspector = false;
    bool is_lavapipe = false;
    std::mt19937 random;
};

Setup& setup();

// Fills in setup(), and proves that the layers work. Throws if nothing can be judged.
void prepare(const Settings& settings, const std::string& name);

// From `low` to `high`, both included. The same seed gives the same numbers on every toolchain.
int random_between(int low, int high);

// A program's ending under the layers, with the inspector's log of its calls.
struct Trace {
    process::Outcome outcome;
    std::vector<Json> calls;
};

Trace trace(std::vector<std::string> words, const process::Environment& extra_environment);

// What a program would find, given these changes to the environment.
Json probe_devices(const process::Environment& extra_environment);

} // namespace judge
