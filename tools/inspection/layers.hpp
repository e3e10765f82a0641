// The environment that puts a program under validation and the inspector, and the proof that it
// does. A check and `inspect` both start programs this way.
#pragma once

#include "tools/toolchain/toolchain.hpp"

#include <nlohmann/json.hpp>

namespace inspection {

using Json = nlohmann::json;

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

struct Conditions {
    std::string device; // Empty is lavapipe, where there is one.
    bool is_native = false;
    std::string validation_dir = toolchain::validation_dir;
    std::string inspector_dir = std::string{toolchain::build_dir} + "/inspector";
};

struct Layers { // NOLINT(bugprone-exception-escape): a JSON value's destructor may allocate.
    std::filesystem::path scratch;
    process::Environment environment;
    std::string validation_settings;
    Json device; // As a program under the layers sees it.
    bool has_inspector = false;
    bool is_lavapipe = false;

    // Fills in the rest, given `scratch`. Throws if silence from the layers would mean nothing.
    void prepare(const Conditions& conditions);

    // Both layers report to the command's side channel, which outlives a crash.
    [[nodiscard]] process::Command command(std::vector<std::string> words,
                                           process::Environment changes = {}) const;

    // The same layers for a program that runs at the same time, and so needs a folder of its own.
    [[nodiscard]] Layers in_folder(const std::filesystem::path& folder) const;

    // What a program would find, given these changes to the environment.
    [[nodiscard]] Json probe_devices(const process::Environment& changes) const;
};

// Windows removes no file that is open, and any child that starts meanwhile may hold it so. Then it
// is at least emptied.
void discard(const std::filesystem::path& file);

// A new folder in the build's `inputs`. Those that are more than a day old make room for it.
std::filesystem::path make_scratch(const std::string& name);

// One whose name starts with `name`, and that was not there before.
std::filesystem::path make_new_folder(const std::filesystem::path& parent, const std::string& name);

} // namespace inspection
