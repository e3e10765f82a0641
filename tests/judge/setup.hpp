// The conditions under which a program is judged.
#pragma once

#include "tests/judge/text.hpp"
#include "tools/inspection/layers.hpp"

#include <random>

namespace judge {

// What the command line asked for.
struct Settings : Conditions {
    std::string program;
    uint32_t seed = 1;
    int seconds = 10;
    unsigned jobs = toolchain::cores(); // How many runs may go on at once.
    bool is_on_cue = false;             // The program's shaders are still to come. See launch.hpp.
    // Only the shader is the student's, so the runs that could catch only the C++ are left out.
    bool has_our_frame = false;
};

// Its scratch folder holds the inputs.
struct Setup : Layers {
    Settings settings;
    std::mt19937 random;
    std::string not_checked; // What the inspector could not follow, in any run so far.
    bool has_prepared_a_run = false;
    bool has_run_natively = false;
};

Setup& setup();

// Whether to make the runs that catch only a host program: with no dispatches, and on a slow GPU.
inline bool tries_the_frame() {
    return setup().has_inspector && !setup().settings.has_our_frame;
}

// The runs of one check share what the driver compiled, and no two checks do.
std::filesystem::path shader_caches();

// The width of lavapipe's subgroups that a run asks for, in bits. Empty if it does not.
std::string width_in(const process::Environment& environment);

// Fills in setup(), and proves that the layers work. Throws if nothing can be judged.
void prepare(const Settings& settings, const std::string& name);

// From `low` to `high`, both included. The same seed gives the same numbers on every toolchain.
int random_between(int low, int high);

// A program's ending under the layers, with the inspector's log of its calls.
struct Trace {
    process::Outcome outcome;
    std::vector<Json> calls;
};

process::Command traced(const Layers& layers, std::vector<std::string> words,
                        process::Environment extra_environment = {});

// What that command left.
Trace trace_of(const Layers& layers, process::Outcome outcome);

} // namespace judge
